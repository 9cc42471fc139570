#include "app/snapshot/outcomes.hpp"

#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

// These are never in the inspector, so they need no labels or help.

const Record& change_record() {
    static const Record record = describe<SceneChange>("", [](Fields& f, SceneChange& it) {
        f.add("item", it.item, "", "").required();
        f.add("field", it.field, "", "");
        f.add("was", it.was, "", "");
        f.add("now", it.now, "", "");
    });
    return record;
}

const Record& case_outcome_record() {
    static const Record record = describe<CaseOutcome>("", [](Fields& f, CaseOutcome& it) {
        f.add("name", it.name, "", "").required();
        f.choice("status", it.status, {"passed", "written", "differs", "missing", "timed_out"}, "", "")
            .required();
        f.add("seconds", it.seconds, "", "").required();
        f.add("baseline", it.baseline, "", "");
        f.add("message", it.message, "", "");
        f.add("reason", it.reason, "", "");
        f.add("remark", it.remark, "", "");
        f.add("expected_line", it.expected_line, "", "");
        f.add("actual_line", it.actual_line, "", "");
        f.add("expected", it.expected, "", "");
        f.add("actual", it.actual, "", "");
        f.add("difference", it.difference, "", "");
    });
    return record;
}

const Record& scene_outcome_record() {
    static const Record record = describe<SceneOutcome>("", [](Fields& f, SceneOutcome& it) {
        f.add("scene", it.scene, "", "").required();
        f.add("seconds", it.seconds, "", "").required();
        f.add("error", it.error, "", "");
        f.add("changes", it.diagnosis.changes, change_record(), "", "");
        f.add("cause", it.diagnosis.cause, "", "");
        f.choice("effect", it.diagnosis.effect, {"none", "path", "outcome", "steps", "pictures"}, "", "");
        f.add("frame", it.diagnosis.frame, "", "");
        f.add("mover", it.diagnosis.mover, "", "");
        f.add("distance", it.diagnosis.distance, "", "").range(0, 1e300);
        f.add("unit", it.diagnosis.unit, "", "");
        f.add("open", it.open, "", "");
        f.add("snapshots", it.cases, case_outcome_record(), "", "").required();
    });
    return record;
}

const Record& outcomes_record() {
    static const Record record = describe<Outcomes>("", [](Fields& f, Outcomes& it) {
        f.add("format", it.format, "", "").one_of({outcomes_format.data()}).required();
        f.add("version", it.version, "", "").range(1, 1).required();
        f.add("shard", it.shard, "", "").range(1, 1e6).required();
        f.add("shards", it.shards, "", "").range(1, 1e6).required();
        f.add("scenes", it.scenes, scene_outcome_record(), "", "").required();
        f.add("obsolete", it.obsolete, "", "").required();
    });
    return record;
}

} // namespace

bool SceneOutcome::failed() const {
    return !error.empty() || std::ranges::any_of(cases, &CaseOutcome::failed);
}

std::string outcomes_json(const Outcomes& outcomes) {
    return record_text(outcomes_record(), &outcomes) + "\n";
}

Outcomes load_outcomes(const std::filesystem::path& file) {
    Outcomes outcomes;
    parse_record(read_bytes(file), file, outcomes_record(), &outcomes);
    for (SceneOutcome& scene : outcomes.scenes) {
        for (CaseOutcome& item : scene.cases) {
            if (item.failed() == item.message.empty())
                throw InputError(printable(fmt::format("{}: the status and the message of {}: {} disagree",
                                                       file.string(), scene.scene, item.name)));
            for (std::string* name : {&item.expected, &item.actual, &item.difference})
                if (!name->empty())
                    *name = (file.parent_path() / std::filesystem::path(*name).filename()).generic_string();
        }
    }
    return outcomes;
}

Outcomes merge_outcomes(std::vector<Outcomes> shards) {
    Outcomes all;
    const int count = shards.at(0).shards;
    for (const Outcomes& shard : shards)
        if (shard.shards != count || shard.shard > count)
            throw InputError(fmt::format("--merge: shards {}/{} and {}/{} are not of one run",
                                         shards[0].shard, count, shard.shard, shard.shards));
    for (int i = 1; i <= count; ++i)
        if (const auto found = std::ranges::count(shards, i, &Outcomes::shard); found != 1)
            throw InputError(fmt::format("--merge: the results of shard {}/{} are {}", i, count,
                                         found == 0 ? "missing" : "there more than once"));
    for (Outcomes& shard : shards) {
        std::ranges::move(shard.scenes, std::back_inserter(all.scenes));
        std::ranges::move(shard.obsolete, std::back_inserter(all.obsolete));
    }
    std::ranges::sort(all.scenes, {}, [](const SceneOutcome& it) { return std::filesystem::path(it.scene); });
    std::ranges::sort(all.obsolete);
    return all;
}

} // namespace pushback
