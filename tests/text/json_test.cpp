#include "core/text/json.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scene_files.hpp"

namespace pushback {
namespace {

std::string json_error(const std::string& text) {
    return test::input_error_of([&] { parse_json(text, "a.json"); });
}

} // namespace

TEST_CASE("A comma may follow the last value", "[json]") {
    CHECK(json_text(parse_json("{\"a\": [1, [2,], {},\n], \"b\": \",]\\\",}\", /* ] */ // }\n}", "a.json")) ==
          json_text(parse_json(R"({"a": [1, [2], {}], "b": ",]\",}"})", "a.json")));
    for (const char* text : {"[,]", "{,}", "[1,,]", R"({"a":,})", R"({"a",})", "[1],", "[1,"})
        CHECK(test::mentions(json_error(text), "a.json:1: broken JSON"));
}

TEST_CASE("A slip in JSON is named, with its cure", "[json]") {
    const std::pair<const char*, const char*> cases[] = {
        {"\u00a01", "column 6 holds a non-breaking space (U+00A0). Type a plain space"},
        {"1\u00a0", "column 7 holds a non-breaking space"},
        {"[\"\u58c1\",\u30001]", "column 11 holds a full-width space (U+3000)"},
        {"\u20091", "a special space (U+2009)"},
        {"\u200b1", "an invisible character (U+200B). Delete it"},
        {"[1\uff0c2]", "a full-width character (U+FF0C). Type , in its place"},
        {"\u22121", "a typeset minus sign"},
        {"\u201ctext\u201d", "plain double quotes"},
        {"'text'", "plain double quotes"},
        {".5", "a digit before its point: write 0.5, not .5"},
        {"[-.5]", "write -0.5, not -.5"},
        {"[5., 1]", "a digit after its point: write 5, not 5."},
        {"+5", "cannot start with +: write 5"},
        {"05", "a spare 0: write 5, not 05"},
        {"yes", "expected a number, true, false"}};
    for (const auto& [value, advice] : cases) {
        const std::string error = json_error(std::string("{\n\"a\": ") + value + "}");
        CHECK(test::mentions(error, "a.json:2: broken JSON"));
        CHECK(test::mentions(error, advice));
    }
    CHECK(json_error("[\"\u00a0\u3000.5\"] // \u3000") == "no error");
}

} // namespace pushback
