// What the lessons say is so, and each exercise can be failed and can be solved.
#include "app/features/lessons/lesson_library.hpp"
#include "app/features/lessons/lesson_stage.hpp"
#include "core/analysis/expect/expectations.hpp"
#include "core/scene/fields/field_change.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>
#include <set>

namespace pushback::test {
namespace {

JsonValue lessons_file(const std::string& name) {
    return parse_json(file_bytes(source_path("tests/lessons/" + name)), name);
}

std::vector<FieldChange> changes_in(const JsonValue* list) {
    std::vector<FieldChange> changes;
    if (list == nullptr) return changes;
    for (const JsonValue& change : list->items)
        changes.push_back({change.find("field")->text, change.find("value")->text});
    return changes;
}

/// A line for each expectation that does not hold.
std::string failures_of(const Scene& scene) {
    std::string failures;
    for (const Verdict& verdict : judge_scene(scene))
        if (verdict.outcome != Outcome::passed) failures += verdict.failure.text() + "\n";
    return failures;
}

/// Returns the page and the pane that it is about, from 0.
std::pair<std::size_t, std::size_t> judge_claim(const Scene& lesson, const JsonValue& claim) {
    const auto page = static_cast<std::size_t>(claim.find("page")->number) - 1;
    const auto pane = static_cast<std::size_t>(claim.find("pane")->number) - 1;
    INFO("page " << page + 1 << ", pane " << pane + 1);
    const LessonStage stage(lesson, page, changes_in(claim.find("tried")));
    REQUIRE(pane < stage.panes());
    Scene scene = stage.scene(pane);
    for (const JsonValue& item : claim.find("expect")->items)
        parse_record(json_text(item), "claims.json", find_item_list("expect")->record(),
                     &scene.expect.emplace_back());
    CHECK_FALSE(scene.expect.empty());
    CHECK_THAT(failures_of(scene), Catch::Matchers::Equals(""));
    return {page, pane};
}

bool in_both_languages(const Wording& wording) {
    return !wording.en.empty() && !wording.ja.empty();
}

} // namespace

TEST_CASE("the program holds every lesson and exercise of the source", "[lessons]") {
    std::size_t files = 0;
    for (const char* folder : {"scenes/lessons", "scenes/exercises"})
        for (const auto& file : std::filesystem::directory_iterator(source_path(folder)))
            files += file.path().extension() == ".json" ? 1 : 0;
    CHECK(lesson_library().size() == files);
    CHECK(std::ranges::count(lesson_library(), false, &LibraryEntry::exercise) >= 16);
}

TEST_CASE("every claim of every lesson holds, and every changed scene has one", "[lessons]") {
    const JsonValue claims = lessons_file("claims.json");
    std::size_t lessons_with_claims = 0;
    for (const LibraryEntry& entry : lesson_library()) {
        if (entry.exercise) continue;
        INFO(entry.name);
        CHECK_FALSE(entry.scene.expect.empty());
        CHECK_THAT(failures_of(entry.scene), Catch::Matchers::Equals(""));
        std::set<std::pair<std::size_t, std::size_t>> judged;
        if (const JsonValue* own = claims.find(entry.name)) {
            ++lessons_with_claims;
            for (const JsonValue& claim : own->items)
                judged.insert(judge_claim(entry.scene, claim));
        }
        const std::vector<Page>& pages = entry.scene.presentation.lesson.pages;
        for (std::size_t page = 0; page < pages.size(); ++page) {
            INFO("page " << page + 1);
            if (!pages[page].set.empty()) CHECK(judged.contains({page, 0}));
            for (std::size_t pane = 0; pane < pages[page].compare.size(); ++pane)
                CHECK(judged.contains({page, pane}));
        }
    }
    CHECK(lessons_with_claims == claims.items.size());
}

TEST_CASE("every page can be shown, at the step that it names, in both languages", "[lessons]") {
    for (const LibraryEntry& entry : lesson_library()) {
        const Lesson& lesson = entry.scene.presentation.lesson;
        INFO(entry.name);
        CHECK(validate_scene(entry.scene).all().empty());
        CHECK(in_both_languages(lesson.title));
        CHECK(in_both_languages(lesson.summary));
        for (std::size_t page = 0; page < lesson.pages.size(); ++page) {
            INFO("page " << page + 1);
            LessonStage stage(entry.scene, page);
            const Shot& shot = stage.page().shot;
            CHECK(in_both_languages(stage.page().caption));
            CHECK(stage.page().controls.size() <= 2);
            CHECK(shot.frame.value_or(0) <= stage.last_frame());
            CHECK(shot.step <= stage.step_count(shot.frame.value_or(0)));
            for (const Variant& variant : stage.page().compare)
                CHECK(in_both_languages(variant.label));
            for (std::size_t pane = 0; pane < stage.panes(); ++pane) {
                CHECK_FALSE(stage.picture(pane, stage.opening(), {400, 300}).panes.empty());
                if (stage.page().arithmetic) CHECK_FALSE(stage.sums(pane, stage.opening()).empty());
            }
        }
    }
}

TEST_CASE("each exercise fails as it is shipped, and passes with its answer", "[lessons]") {
    const JsonValue answers = lessons_file("answers.json");
    std::size_t exercises = 0;
    for (const LibraryEntry& entry : lesson_library()) {
        if (!entry.exercise) continue;
        INFO(entry.name);
        ++exercises;
        Scene scene = entry.scene;
        CHECK_FALSE(failures_of(scene).empty());
        for (const FieldChange& change : changes_in(answers.find(entry.name)))
            apply_change(scene, change);
        CHECK_THAT(failures_of(scene), Catch::Matchers::Equals(""));
    }
    CHECK(exercises == answers.items.size());
}

} // namespace pushback::test
