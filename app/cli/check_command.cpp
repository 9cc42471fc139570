#include "app/cli/batch_report.hpp"
#include "core/analysis/expect/expectations.hpp"
#include "core/analysis/expect/logged_path.hpp"
#include "core/scene/format/problems.hpp"
#include "core/text/strings.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// A scene that cannot be read counts, since its own shard will fail on it.
bool has_expectations(const std::filesystem::path& file) {
    try {
        return !load_scene(file).expect.empty();
    } catch (const InputError&) {
        return true;
    }
}

class CheckCommand : public Subcommand {
public:
    void declare(CliOptions& options) override {
        options.name = "check";
        options.summary = "Judge the expectations of scenes";
        options.footer =
            "Examples:\n  pushback check scenes/basics\n  pushback check stairs.json --path game-log.csv";
        batch_.declare(options);
        options.add("--path", &log_, "Judge a path logged by a game (CSV or JSON Lines), and not a run")
            .value_name("FILE");
    }

    int run() override {
        if (!log_.empty()) paths_ = load_logged_paths(log_);
        const SceneShare share = choose_scenes(batch_);
        Batch batch =
            run_batch(share, batch_, "check", [this](const std::filesystem::path& file, const Scene& scene) {
                return judge(file, scene);
            });
        batch.idle_shard =
            std::ranges::all_of(batch.results,
                                [](const BatchResult& it) { return it.cases.empty() && it.error.empty(); }) &&
            std::ranges::any_of(share.others, has_expectations);
        print_batch(batch, "expectation");
        report_to_ci(batch, batch_, "check");
        return batch.status();
    }

private:
    std::vector<BatchCase> judge(const std::filesystem::path& file, const Scene& scene) const {
        if (scene.expect.empty()) return {};
        for (std::size_t i = 0; i < scene.expect.size(); ++i)
            if (const std::string flaw = expectation_flaw(scene, scene.expect[i]); !flaw.empty())
                throw InputError(printable(file.string()) + ": " + item_path("expect", i) +
                                 " cannot be judged: " + flaw);

        const std::vector<Verdict> verdicts =
            log_.empty() ? judge_scene(scene) : judge_logged_paths(scene, paths_);
        std::vector<BatchCase> cases;
        for (std::size_t i = 0; i < verdicts.size(); ++i) {
            const Expectation& expectation = scene.expect[i];
            const std::string name =
                item_path("expect", i) + " " +
                (expectation.note.empty() ? expectation_summary(expectation) : expectation.note);
            if (verdicts[i].outcome == Outcome::pending)
                print_warnings({printable(file.string() + ": " + name) +
                                ": a logged path cannot answer this, so it is passed over"});
            else
                cases.push_back({name, verdicts[i].outcome == Outcome::failed
                                           ? printable(verdicts[i].failure.text())
                                           : ""});
        }
        return cases;
    }

    BatchOptions batch_;
    std::string log_;
    std::vector<LoggedPath> paths_;
};

} // namespace

std::unique_ptr<Subcommand> make_check_command() {
    return std::make_unique<CheckCommand>();
}

} // namespace pushback
