#include "core/text/files.hpp"
#include "core/text/json.hpp"
#include "core/text/json_writer.hpp"
#include "core/text/strings.hpp"
#include "tests/support/catch.hpp"

#include <bit>
#include <cmath>
#include <random>

namespace pushback {

TEST_CASE("Every encoding and line end decodes to the same text", "[text]") {
    using std::string_literals::operator""s;
    const std::string clean = "ab\n\xE5\xA3\x81\xF0\x9F\x8E\xAE";
    CHECK(decode_text(clean) == clean);
    CHECK(decode_text("\xEF\xBB\xBF" + clean) == clean);
    CHECK(decode_text("\xFF\xFE"
                      "a\0b\0\r\0\n\0\xC1\x58\x3C\xD8\xAE\xDF"s) == clean);
    CHECK(decode_text("\xFE\xFF\0a\0b\0\n\x58\xC1\xD8\x3C\xDF\xAE"s) == clean);
    CHECK(decode_text("a\0b\0\n\0\xC1\x58\x3C\xD8\xAE\xDF"s) == clean);
    CHECK(decode_text("\xFF\xFE\0\0\xAE\xF3\x01\0"s) == "\xF0\x9F\x8E\xAE");
    CHECK(decode_text("a\r\nb\rc\r") == "a\nb\nc\n");
}

TEST_CASE("Bytes that are not UTF-8 are found and mended", "[text]") {
    CHECK(first_invalid_utf8("caf\xC3\xA9") == std::string::npos);
    for (const char* bad : {"a\xE9", "a\xC0\x80", "a\xED\xA0\x80", "a\xF4\x90\x80\x80", "a\xE5\xA3"}) {
        CHECK(first_invalid_utf8(bad) == 1);
        CHECK(first_invalid_utf8(valid_utf8(bad)) == std::string::npos);
    }
}

TEST_CASE("Any double reads back from JSON to the same bits", "[text]") {
    std::mt19937_64 bits(1);
    std::vector<double> numbers{0,      -0.0,     1e6, 1e15, 9007199254740993.0, 1.8446744073709552e19,
                                5e-324, 0.1 + 0.2};
    while (numbers.size() < 4000) {
        const auto number = std::bit_cast<double>(bits());
        int exponent = 0;
        if (std::isfinite(number))
            numbers.insert(numbers.end(), {number, std::ldexp(std::frexp(number, &exponent),
                                                              static_cast<int>(bits() % 100) - 30)});
    }
    for (const double number : numbers)
        REQUIRE(std::bit_cast<std::uint64_t>(parse_json(number_text(number), "").number) ==
                std::bit_cast<std::uint64_t>(number));
    CHECK(number_text(1000000) == "1000000");
    CHECK(number_text(0.0001) == "0.0001");
}

TEST_CASE("A number is the whole of its text", "[text]") {
    CHECK(parse_number(" +1.5e2 ") == 150);
    CHECK(parse_number("0,3", true) == 0.3);
    for (const char* bad : {"", "0,3", "1 2", "1m", "nan", "inf", "1e999", "+-1", "0x10"})
        CHECK_FALSE(parse_number(bad));
    CHECK_FALSE(parse_number("1,000.5", true));
}

TEST_CASE("A slip is matched to the nearest name", "[text]") {
    const std::vector<std::string> names{"radius", "height", "step_height", "max_slope", "x", "y"};
    CHECK(nearest_name("raduis", names) == "radius");
    CHECK(nearest_name("stepHeight", names) == "step_height");
    CHECK(nearest_name("slope", names) == "max_slope");
    CHECK(nearest_name("X", names) == "x");
    CHECK(nearest_name("colour", names).empty());
}

TEST_CASE("A safe file name stays in its folder", "[text]") {
    CHECK(safe_file_name("corner 30") == "corner 30");
    CHECK(safe_file_name("../../etc/x") == "_._.._etc_x");
    CHECK(safe_file_name("..") == "__");
    CHECK(safe_file_name("C:\\x\n") == "C__x_");
    CHECK(safe_file_name("NUL.png") == "_NUL.png");
    CHECK(safe_file_name("") == "_");
    CHECK(safe_file_name(std::string(500, 'a')).size() == 100);
}

TEST_CASE("Text survives JSON and is inert in XML", "[text]") {
    const std::string text = "\"quote\" \\ \n\t\x01 \xE5\xA3\x81";
    CHECK(parse_json(JsonWriter().value(text).text(), "").text == text);
    CHECK(xml_escaped("<a b=\"c\">&\x01") == "&lt;a b=&quot;c&quot;&gt;&amp; ");
    CHECK(xml_escaped("\xEF\xBF\xBE\xEF\xBF\xBF\xEF\xBF\xA5") == "\xEF\xBF\xBD\xEF\xBF\xBD\xEF\xBF\xA5");
}

TEST_CASE("JSON values know their lines", "[text]") {
    const JsonValue root = parse_json("// title\n{\"a\": 1\n, /* two\nlines */ \"b\":\n[2\n,3\n]}", "");
    CHECK(root.line == 2);
    CHECK(root.find("a")->line == 2);
    CHECK(root.find("b")->line == 4);
    CHECK(root.find("b")->items[0].line == 5);
    CHECK(root.find("b")->items[1].line == 6);
}

} // namespace pushback
