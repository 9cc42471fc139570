#include "app/diagram/layout/typeface.hpp"
#include "app/features/lessons/lesson_library.hpp"
#include "app/features/lessons/lesson_names.hpp"
#include "app/features/lessons/page_content.hpp"
#include "app/features/lessons/page_export.hpp"
#include "app/text/catalogue.hpp"
#include "app/text/language.hpp"
#include "core/analysis/expect/expectations.hpp"
#include "core/scene/fields/items.hpp"
#include "core/scene/format/scene_text.hpp"
#include "tests/support/catch.hpp"

#include <algorithm>
#include <cmath>

namespace pushback::test {
namespace {

const Scene& shipped_lesson(std::string_view number) {
    return std::ranges::find_if(lesson_library(),
                                [&](const LibraryEntry& entry) { return entry.name.starts_with(number); })
        ->scene;
}

LessonStage page_with_code(const Scene& scene) {
    const std::vector<Page>& pages = scene.presentation.lesson.pages;
    const auto page =
        std::ranges::find_if(pages, [](const Page& each) { return each.listing != Listing::none; });
    return {scene, static_cast<std::size_t>(page - pages.begin())};
}

struct InJapanese {
    InJapanese() { set_language(Language::japanese); }
    InJapanese(const InJapanese&) = delete;
    InJapanese& operator=(const InJapanese&) = delete;
    ~InJapanese() { set_language(Language::english); }
};

} // namespace

TEST_CASE("every page has sums to show, at its start, at its step and while it plays", "[lessons]") {
    for (const LibraryEntry& entry : lesson_library())
        for (std::size_t page = 0; page < entry.scene.presentation.lesson.pages.size(); ++page) {
            INFO(entry.name << ", page " << page + 1);
            LessonStage stage(entry.scene, page);
            for (std::size_t pane = 0; pane < stage.panes(); ++pane) {
                for (const LessonMoment& moment :
                     {LessonMoment{.frame = 0}, {.frame = 1, .playing = true}, stage.opening()})
                    CHECK_FALSE(page_sums(stage, pane, moment).text().empty());
                CHECK(page_code(stage, pane, stage.opening()).lines.empty() ==
                      (stage.page().listing == Listing::none));
            }
        }
}

TEST_CASE("a listed script moves the mover, and the line of each step is lit", "[lessons]") {
    // Where each ends, by hand: a radius from the wall; the apex of a 45° corner; 20 moves of 0.1 m; 15 of
    // 0.3 m.
    const auto [number, x] = GENERATE(
        table<std::string, double>({{"01", 0.2}, {"04", 0.5 + std::sqrt(0.5)}, {"05", 2.5}, {"07", 4.5}}));
    INFO(number);
    LessonStage stage = page_with_code(shipped_lesson(number));
    CHECK(stage.scene(0).movers[0].solver.method == Method::script);
    CHECK(stage.input(0, {}).frame().movers[0].state.position.x == Approx(x).margin(1e-3));
    LessonMoment moment = stage.opening();
    for (moment.step = 1; moment.step <= stage.step_count(moment.frame.value_or(0)); ++moment.step) {
        const bool pushed =
            stage.input(0, moment).trace->movers[0].steps.at(moment.step - 1).kind == StepKind::push;
        const Excerpt code = page_code(stage, 0, moment);
        CHECK(code.lines.at(code.focus).emphasis == Emphasis::lit);
        CHECK_THAT(code.lines.at(code.focus).text,
                   Catch::Matchers::Contains(pushed ? "mover:push(" : "mover:move("));
    }
    CHECK(moment.step > 2);
}

TEST_CASE("a page cannot list a script that its mover lacks", "[lessons]") {
    Scene scene = shipped_lesson("01");
    scene.presentation.lesson.pages[0].listing = Listing::own;
    CHECK_THROWS_WITH(LessonStage(scene, 0), Catch::Matchers::Contains("ball has no script of its own"));
}

TEST_CASE("panes side by side share one scale", "[lessons]") {
    Scene scene = shipped_lesson("07");
    scene.presentation.lesson.pages[0].shot = {.view = View::top};
    scene.presentation.lesson.pages[0].compare[1].set.push_back({"hero.input[0].velocity.x", "15"});
    LessonStage stage(scene, 0);
    const double wider = stage.picture(1, {}, {400, 300}).panes[0].camera.span;
    REQUIRE(stage.picture(0, {}, {400, 300}).panes[0].camera.span < wider);
    for (const Picture& picture : page_pictures(stage, {}, {400, 300}))
        CHECK(picture.panes[0].camera.span == wider);
}

TEST_CASE("an exported page has its caption, sums, code and alt text", "[lessons]") {
    using Catch::Matchers::Contains;
    Scene scene = shipped_lesson("01");
    OffscreenRenderer renderer;
    LessonStage stage = page_with_code(scene);
    const std::string svg = page_bytes(renderer, stage, stage.opening(), {.format = ExportFormat::svg});
    CHECK_THAT(svg, Contains("Here it is as code") && Contains("mover:push(") && Contains("(0.2, 0.5, 0)"));
    CHECK_THAT(
        svg,
        Contains("<title>A diagram of wall, ball. Frame 1, step 2 of 2; 3D, round 1: wall pushes 0.200 m"));
    CHECK_THAT(page_bytes(renderer, stage, stage.opening(), {.format = ExportFormat::svg, .strip = true}),
               Contains("step 1 of 2") && Contains("step 2 of 2") && Contains("Here it is as code"));
    CHECK(page_bytes(renderer, stage, stage.opening(), {.format = ExportFormat::gif, .size = {160, 100}})
              .starts_with("GIF89a"));
    scene.presentation.lesson.pages[0].alt.en = "A ball <in> a wall";
    LessonStage described(scene, 0);
    CHECK_THAT(page_bytes(renderer, described, described.opening(), {.format = ExportFormat::svg}),
               Contains("<title>A ball &lt;in&gt; a wall</title>"));
}

TEST_CASE("in Japanese, a lesson's ids and pass criteria are Japanese too", "[language]") {
    const InJapanese japanese;
    for (const LibraryEntry& entry : lesson_library())
        for (const ItemRef& item : all_items(entry.scene)) {
            const std::string& id = item_id(entry.scene, item);
            INFO("Add the words of " << id << ", in " << entry.name << ", to app/text/names.json");
            CHECK(japanese_name(id).empty() == id.empty());
        }
    CHECK(LessonNames(shipped_lesson("05"))("block-2がcrateを押す crate_x") == "ブロック2が箱を押す crate_x");
    CHECK(expectation_summary({.first = 2, .last = 9, .speed = Range{1, 2}, .grounded = true}, tr) ==
          "フレーム2〜9: 速さが1以上2以下, 接地している");
}

TEST_CASE("every character of the lessons and the interface has a glyph", "[language]") {
    std::string text = "v\u20d7 n\u0302 ‖∥⊥∠√∑∈∧∨⊕⋅∘⟨⟩⌊⌋⌈⌉≠≤≥≈θΔ′ᵀ₀²→⇒";
    for (const auto& [english, japanese] : japanese_catalogue())
        text.append(english).append(japanese);
    for (const LibraryEntry& entry : lesson_library()) {
        text += scene_text(entry.scene);
        for (const ItemRef& item : all_items(entry.scene))
            text += japanese_name(item_id(entry.scene, item));
    }
    std::vector<std::uint32_t> missing;
    // The window draws only the first 65,536.
    for (const char32_t code : code_points(text))
        if (code > 0xFFFF || !has_glyph(code)) missing.push_back(code);
    CAPTURE(missing);
    CHECK(missing.empty());
    CHECK_FALSE(has_glyph(U'\u0e01'));
}

} // namespace pushback::test
