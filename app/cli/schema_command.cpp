#include "app/cli/subcommand.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"

#include <cstdio>

namespace pushback {
namespace {

class SchemaCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "schema";
        options.summary = "Print the JSON Schema of scene files, for completion in text editors";
        options.add("-o,--output", &output_, "Write it to a file").value_name("FILE");
    }

    int run() override {
        guard_output("-o", output_, output_kind::schema);
        if (output_.empty())
            std::fputs(scene_schema().c_str(), stdout);
        else
            write_file(output_, scene_schema());
        return exit_status::ok;
    }

private:
    std::string output_;
};

} // namespace

std::unique_ptr<Subcommand> make_schema_command() {
    return std::make_unique<SchemaCommand>();
}

} // namespace pushback
