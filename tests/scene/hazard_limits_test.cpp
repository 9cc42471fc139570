#include "pushback/scene.hpp"
#include "tests/support/catch.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// The reader's refusal, or its warnings, or nothing.
std::string hazard_complaint(const std::string& lists) {
    try {
        std::vector<std::string> warnings;
        parse_scene(R"({"format": "pushback-scene", "version": 1, )" + lists + "}", "level.json", &warnings);
        return warnings.empty() ? "" : "warning: " + warnings.front();
    } catch (const InputError& error) {
        return error.what();
    }
}

/// `item` for each number from 1, with # standing for it.
std::string numbered_items(int count, const std::string& item) {
    std::string items;
    for (int number = 1; number <= count; ++number) {
        items += number > 1 ? ",\n" : "";
        for (const char letter : item)
            items += letter == '#' ? std::to_string(number) : std::string(1, letter);
    }
    return items;
}

void check_complaint(const std::string& lists, const std::string& words) {
    const std::string complaint = hazard_complaint(lists);
    CAPTURE(complaint, words);
    CHECK(complaint.find(words) != std::string::npos);
    CHECK(complaint.find("level.json") != std::string::npos);
}

/// `make` gives a scene with that many of something.
template <class Make>
void check_limit(int limit, const std::string& words, Make make) {
    CHECK(hazard_complaint(make(limit)).empty());
    check_complaint(make(limit + 1), words);
}

} // namespace

TEST_CASE("each limit of the hazard world allows its value, and names the first over it", "[hazard]") {
    const auto list_of = [](const char* key, const char* item) {
        return [=](int count) { return fmt::format("\"{}\": [{}]", key, numbered_items(count, item)); };
    };
    check_limit(31, R"("g32" is one group too many)", list_of("groups", R"({"id": "g#"})"));
    check_limit(255, R"("z256" is one zone too many for group 2)",
                list_of("zones", R"({"id": "z#", "group": 2})"));
    check_limit(10, R"("t11" is one trap too many)",
                list_of("traps", R"({"id": "t#", "shape": "sphere", "radius": #})"));
    check_limit(
        32, R"("own33" on "o33" is one name too many)",
        list_of("objects", R"({"id": "o#", "shape": "sphere", "radius": 1, "attributes": ["own#"]})"));

    const auto around_hub = [](const char* others, const char* item) {
        return [=](int count) {
            return fmt::format(R"("zones": [{{"id": "hub"}}, {}{}])", others, numbered_items(count, item));
        };
    };
    const char* const neighbour = R"({"id": "z#", "neighbours": ["hub"]})";
    check_limit(5, R"("hub" has 6 neighbours)", around_hub("", neighbour));
    check_limit(4, "a link zone may have 4",
                around_hub(R"({"id": "far", "group": 1, "links": ["hub"]},)", neighbour));
    check_limit(1, R"("hub" has 2 links (z1, z2))",
                around_hub("", R"({"id": "z#", "group": #, "links": ["hub"]})"));
}

TEST_CASE("mistakes in the hazard world are named", "[hazard]") {
    const auto ball = [](const char* more) {
        return fmt::format(R"("objects": [{{"id": "ball", "shape": "sphere", "radius": 1, {}}}])", more);
    };
    check_complaint(ball(R"("group": 31)"), "30");
    check_complaint(ball(R"("parent": "ball")"), "among its own parents");
    check_complaint(ball(R"("parent": "nobody")"), "nobody");
    check_complaint(ball(R"("attributes": ["no_bulet"])"), R"(Did you mean "no_bullet")");
    check_complaint(ball(R"("changes": [{"frame": 1, "do": "start"}])"), "no motion");
    check_complaint(ball(R"("motion": {"spin": [0, 1, 0]}, "changes": [{"frame": 1, "do": "move"}])"),
                    "cannot also be moved");
    check_complaint(R"("zones": [{"id": "a", "neighbours": ["b"]}, {"id": "b", "group": 1}])",
                    "Join them with links");
    check_complaint(R"("zones": [{"id": "a", "links": ["b"]}, {"id": "b"}])", "Join them with neighbours");
    check_complaint(R"("probes": [{"id": "p", "kind": "level", "keep_off": 1}])", "keep_off");
    check_complaint(R"("probes": [{"id": "p", "kind": "level", "ignore": ["wet"]}])",
                    "no object has the attribute");
    check_complaint(R"("probes": [{"id": "p", "kind": "near_walls", "radius": 0}])", "radius");
}

} // namespace pushback
