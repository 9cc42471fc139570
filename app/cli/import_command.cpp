#include "app/cli/scene_input.hpp"
#include "core/scene/export/output_guard.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/scene/import/import.hpp"
#include "core/scene/import/merging.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

class ImportCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "import";
        options.summary = "Make a scene from a level or a MUGEN file, or bring one up to date: " +
                          either_of(import_extensions());
        options.footer = "Examples:\n  pushback import level.glb -o level.json\n  pushback import level.obj "
                         "-o level.json --scale 0.01 --up z\n  pushback import castle.map -o castle.json\n\n"
                         "Over an earlier import of the file, it replaces only the objects that came from "
                         "it.\nOptions that are not given then stay as they were.";
        options.add("FILE", &file_, "The file to import").required();
        options.add("-o,--output", &output_, "The scene to write").value_name("SCENE").required();
        options
            .add("--scale", &options_.scale,
                 "Metres in one unit of the file (default: 1, or 0.03125 for a .map)")
            .value_name("NUMBER")
            .range(1e-6, 1e6);
        options.add("--up", &up_, "The model's axis that points up; y if not given")
            .value_name("AXIS")
            .one_of({"x", "y", "z"});
        options.add("--hulls", &options_.hulls, "A convex hull for each part, in place of one mesh");
        options.add("--embed", &options_.embed, "Write the mesh into the scene, in place of naming its file");
        options.add("--ignore-names", &options_.ignore_names,
                    "Every object collides, even if names such as -col or UCX_ mark what collides");
        options
            .add("--leave-out", &options_.leave_out,
                 "Leave out the parts whose names fit, as in \"Grass*\". May be repeated")
            .value_name("PATTERN");
        options.add("--parts", &parts_, "One object for a model, or one for each part; auto if not given")
            .value_name("HOW")
            .one_of({"auto", "one", "each"});
        options.add("--fresh", &fresh_, "Keep nothing of an earlier import's scene");
    }

    int run() override {
        // The files that a .def or a model names are not scenes, so their kind guards them.
        guard_output("-o", output_, output_kind::scene, {file_});
        options_.up = up_ == "z" ? UpAxis::z : up_ == "x" ? UpAxis::x : UpAxis::y;
        if (parts_ == "one") options_.parts = PartObjects::one;
        if (parts_ == "each") options_.parts = PartObjects::each;
        const std::filesystem::path folder = std::filesystem::path(output_).parent_path();
        std::optional<Scene> scene = old_scene();
        std::optional<std::size_t> earlier;
        if (scene) earlier = earlier_import(*scene, folder, file_);
        const std::size_t source = earlier.value_or(0);
        if (scene && earlier) recall_options(scene->imports[source]);
        Imported imported = read_aloud(folder);
        std::string text;
        if (scene && earlier) {
            for (const Phrase& note : replace_import(*scene, source, std::move(imported.scene)))
                print_warnings({printable(output_ + ": " + note.text())});
            text = commented_scene_text(*scene, read_text(output_)).with_strays_at_end();
        } else {
            scene = std::move(imported.scene);
            text = scene_text(*scene);
        }
        make_folder(folder);
        check_readable(text);
        std::error_code missing;
        if (std::filesystem::is_regular_file(output_, missing) && std::filesystem::file_size(output_) > 0 &&
            read_bytes(output_) != text)
            fmt::print("Kept a backup of the old {} as {}\n", printable(output_),
                       printable(keep_backup(output_).string()));
        write_file(output_, text);
        if (earlier) fmt::print("Replaced the objects of the earlier import, and kept the rest\n");
        fmt::print("Wrote {}{}\n", printable(output_), contents(*scene));
        return exit_status::ok;
    }

private:
    /// What -o holds now, if some of it might be kept.
    std::optional<Scene> old_scene() const {
        const std::string text =
            fresh_ || level_reader(file_) == nullptr ? "" : stored_text(output_).value_or("");
        if (trimmed(text).empty()) return std::nullopt;
        try {
            return parse_scene_leniently(text, output_);
        } catch (const InputError& error) {
            print_warnings(
                {std::string("nothing is kept of the old scene, which cannot be read: ") + error.what()});
            return std::nullopt;
        }
    }

    /// An option that is not given stays as it was, so that adding one does not lose the scale.
    void recall_options(const ImportSource& earlier) {
        if (level_reader(earlier.file) != level_reader(file_)) return;
        const Record& record = find_item_list("imports")->record();
        ImportSource given{"", "", options_};
        for (const Field& field : record.fields)
            if (field.same(&given, record.defaults.get())) field.copy(&earlier, &given);
        // These may be meant to undo the earlier choice.
        if (!parts_.empty()) given.options.parts = options_.parts;
        if (!up_.empty()) given.options.up = options_.up;
        if (options_.embed) given.options.hulls = options_.hulls;
        options_ = given.options;
    }

    Imported read_aloud(const std::filesystem::path& folder) const {
        if (const LevelReader* reader = level_reader(file_); reader != nullptr && reader->notice != nullptr)
            fmt::print(stderr, "{}\n", reader->notice);
        Imported imported = read_import(file_, folder, options_);
        for (const OmittedKind& kind : by_reason(imported.left_out))
            fmt::print(stderr, "Left out {} ({}): {}\n", kind.count, printable(kind.reason), kind.names);
        print_warnings(imported.warnings);
        return imported;
    }

    /// A model may hold more than a scene file can, so the text is read back before it is written.
    void check_readable(const std::string& text) const {
        try {
            if (text.size() > largest_file)
                throw InputError(fmt::format("it is over {} MiB", largest_file >> 20));
            parse_scene(text, output_);
        } catch (const InputError& error) {
            throw InputError(fmt::format(
                "nothing was written, because the scene could not be read again: {}{}", error.what(),
                options_.embed ? "\nLeave out --embed, and the scene will name the model's file" : ""));
        }
    }

    std::string contents(const Scene& scene) const {
        if (scene.movers.empty() || scene.objects.empty()) return {};
        const Vec3& at = scene.movers[0].position;
        const auto& mesh = scene.objects[0].shape.mesh;
        const bool one_mesh = mesh && scene.objects.size() == 1;
        return fmt::format(": {} {}, and {} at ({:.2f}, {:.2f}, {:.2f})",
                           one_mesh ? mesh->triangles.size() : scene.objects.size(),
                           one_mesh         ? "triangles"
                           : options_.hulls ? "hulls"
                                            : "objects",
                           printable(scene.movers[0].id), at.x, at.y, at.z);
    }

    std::string file_;
    std::string output_;
    std::string up_;
    bool fresh_ = false;
    std::string parts_;
    ImportOptions options_;
};

} // namespace

std::unique_ptr<Subcommand> make_import_command() {
    return std::make_unique<ImportCommand>();
}

} // namespace pushback
