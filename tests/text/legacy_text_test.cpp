#include "core/text/legacy_text.hpp"
#include "tests/support/catch.hpp"

namespace pushback {

TEST_CASE("A short name shows its code page", "[text]") {
    const std::pair<const char*, const char*> names[] = {
        {"\x92n\x95\x5C", "地表"},
        {"\x82\xB7\x82\xB8\x82\xDF", "すずめ"},
        {"\x8F\xB0", "床"},
        {"\x83J\x83x_01", "カベ_01"},
        {"\x96k\x82\xCC\x95\xC7", "北の壁"},
        {"\xA6\xA8\xA5\x5C", "成功"},
        {"\xA6\141\xAAO", "地板"},
        {"\xA5_\xC0\xF0", "北牆"},
        {"\xB5\xD8\xC3\xE6", "地面"},
        {"\xC7\xBD\xB1\xDA", "墙壁"},
        {"Caf\xE9", "Café"},
        {"Pok\xE9mon", "Pokémon"},
        {"T\xFCr", "Tür"},
        {"\xC9tage", "Étage"},
        {"Gr\xF6\xDF\145", "Größe"},
        {"\xD1\xF2\xE5\xED\xE0", "Стена"},
        {"\xCF\xEE\xEB", "Пол"},
    };
    for (const auto& [bytes, name] : names) {
        CHECK(LegacyText(bytes).utf8(bytes) == name);
        CHECK(LegacyText(bytes).utf8(name) == name);
    }
}

TEST_CASE("The rest of a file settles a name that could be either", "[text]") {
    const std::string name = "\xB6\xCD\xDE"
                             "1";
    CHECK(LegacyText(name + " \x82\xB1\x82\xEA\x82\xCD\x95\xC7\x82\xC5\x82\xB7").utf8(name) == "ｶﾍﾞ1");
    // One that the likeliest code page does not allow is read by the next.
    CHECK(LegacyText("\x82\xB1\x82\xEA\x82\xCD\x95\xC7\x82\xC5\x82\xB7").utf8("Zo\xEB") == "Zoë");
}

} // namespace pushback
