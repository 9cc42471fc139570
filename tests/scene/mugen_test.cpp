#include "core/2d/fighters/fighter_actions.hpp"
#include "core/scene/import/mugen/air_file.hpp"
#include "core/scene/import/mugen/mugen_import.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/scene_files.hpp"

#include <random>

namespace pushback::test {
namespace {

std::string mugen_sample(const std::string& name) {
    return file_bytes(source_path("scenes/flat/mugen/" + name));
}

std::string with_each(std::string text, const std::string& old_part, const std::string& new_part) {
    REQUIRE(text.find(old_part) != std::string::npos);
    for (std::size_t at = 0; (at = text.find(old_part, at)) != std::string::npos; at += new_part.size())
        text.replace(at, old_part.size(), new_part);
    return text;
}

/// The ways in which people save the same file.
std::vector<std::string> saved_forms(const std::string& text) {
    const std::string windows = with_each(text, "\n", "\r\n");
    std::string upper = text;
    for (char& c : upper)
        c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    std::string little = "\xFF\xFE";
    std::string big = "\xFE\xFF";
    for (const char c : windows) {
        little += {c, '\0'};
        big += {'\0', c};
    }
    return {text,
            "\xEF\xBB\xBF" + windows,
            with_each(text, "\n", "\r"),
            upper,
            little,
            big,
            with_each(text, "\n", "\x81\x40;\x95\x5C\x8E\xA6 [=]\r\n"),
            with_each(text, " ", " \t"),
            text.substr(0, text.size() - 1)};
}

std::string air_error(const std::string& text) {
    return input_error_of([&] { parse_air(text, "x.air"); });
}

struct CharacterFolder : TempDir {
    CharacterFolder() {
        for (const char* name : {"sparrow.def", "sparrow.cns", "sparrow.air"})
            write(name, mugen_sample(name));
    }
    Fighter load() const { return import_def_file(path() / "sparrow.def", path(), nullptr).flat.fighters[0]; }
    std::string error() const {
        return input_error_of([&] { load(); });
    }
};

} // namespace

TEST_CASE("an .air file's boxes follow their headers", "[mugen]") {
    std::vector<std::string> warnings;
    const std::vector<FighterAction> actions =
        parse_air(mugen_sample("sparrow.air"), "x.air", &warnings).actions;
    CHECK(warnings.empty());
    REQUIRE(actions.size() == 6);
    CHECK(actions[0].frames[1].hurt == std::vector<Rect2d>{{-16, -58, 17, 0}, {-7, -76, 9, -58}});
    CHECK(actions[1].frames[0].ticks == -1);
    CHECK(actions[2].loop_start == 1);
    CHECK(actions[2].frames.size() == 3);
    const std::vector<ActionFrame>& kick = actions[4].frames;
    CHECK(kick[1].attack == std::vector<Rect2d>{{20, -44, 56, -30}});
    CHECK(kick[1].hurt.size() == 3);
    CHECK(kick[2].hurt == kick[0].hurt);
    CHECK(kick[2].attack.empty());
    CHECK(parse_air(
              "[Begin Action 1]\nClsn1Default: 1\nClsn1[0]=0,0,1,1\n0,0,0,0,1\n[Begin Action 2]\n0,0,0,0,1",
              "x")
              .actions[1]
              .frames[0]
              .attack.empty());
}

TEST_CASE("a character is the same however its files were saved", "[mugen]") {
    const CharacterFolder folder;
    const Fighter clean = folder.load();
    CHECK((clean.ground == Widths{14, 13} && clean.air == Widths{11, 10} && clean.height == 54));
    CHECK((clean.walk_forward == 2.8 && clean.walk_back == 2 && clean.jump_up == 8 && clean.gravity == 0.42));
    CHECK((clean.jump_forward == 3 && clean.jump_back == 2.4 && clean.air_file == "sparrow.air"));
    CHECK(clean.turn_actions);
    for (const char* name : {"sparrow.def", "sparrow.cns", "sparrow.air"}) {
        for (const std::string& form : saved_forms(mugen_sample(name))) {
            folder.write(name, form);
            CHECK(folder.load() == clean);
        }
    }
}

TEST_CASE("a character's files are found in any case, through backslashes", "[mugen]") {
    const CharacterFolder folder;
    std::filesystem::create_directory(folder.path() / "Data");
    std::filesystem::rename(folder.path() / "sparrow.air", folder.path() / "Data/Sparrow.AIR");
    CHECK(mentions(folder.error(), "sparrow.def:8: anim: there is no file \"sparrow.air\""));
    folder.write("sparrow.def", "[Files]\ncns = \"\x90\x9D.cns\"\nanim = data\\sparrow.air");
    CHECK(folder.load().air_file == "Data/Sparrow.AIR");
    CHECK(folder.load().height == 54);
}

TEST_CASE("a character is scaled to the screen", "[mugen]") {
    const CharacterFolder folder;
    folder.write("sparrow.def", with_each(mugen_sample("sparrow.def"), "320,240", "640, 480"));
    folder.write("sparrow.cns", with_each(mugen_sample("sparrow.cns"), "[Size]", "[Size]\nxscale = .5"));
    const Fighter fighter = folder.load();
    CHECK(fighter.ground.front == 7);
    CHECK(placed_boxes(fighter, FighterFrame{}, BoxKind::hurt)[0] == Rect2d{-4, -29, 4.25, 0});
}

TEST_CASE("a stage gives the screen, the camera, the margins and the starts", "[mugen]") {
    const TempDir folder;
    for (const std::string& form : saved_forms(mugen_sample("yard.def"))) {
        const Scene2d scene = import_def_file(folder.write("yard.def", form), folder.path(), nullptr).flat;
        CHECK(scene.field == Field2d{640, 480});
        CHECK(scene.stage == FightStage{PushRules::v1_0, 0, -220, 240, 90, 28, 32});
        CHECK((scene.fighters[0].position.x == -130 && scene.fighters[1].position.x == 150));
        CHECK(scene.fighters[0].ground == Widths{32, 30});
    }
}

TEST_CASE("a fault in a MUGEN file is named with its line", "[mugen]") {
    const std::string action = "; comment\r\n[Begin Action 5]\r\n";
    CHECK(mentions(air_error(""), "no [Begin Action N]"));

    std::vector<std::string> warnings;
    parse_air(action + "Clsn2: 2000000000\nClsn2[0] = 1,2,3,4\n0,0,0,0,1\n" + action, "x.air", &warnings);
    REQUIRE(warnings.size() == 2);
    CHECK(mentions(warnings[0], "x.air:3: the header counts 2000000000 boxes but 1 follow"));
    CHECK(mentions(warnings[1], "x.air:7: action 5 is given again"));

    const CharacterFolder folder;
    for (const char* wrong : {"height = 54,5", "height = tall", "height 54", "height = 1e30"}) {
        folder.write("sparrow.cns", with_each(mugen_sample("sparrow.cns"), "height = 54", wrong));
        CHECK(mentions(folder.error(), "sparrow.cns:6: height: "));
    }
    folder.write("sparrow.def", "\x01\x02 not text");
    CHECK(mentions(folder.error(), "neither a character"));
}

TEST_CASE("a sloppy .air line is a warning, and the rest is read", "[mugen]") {
    struct Sloppy {
        const char* lines;
        const char* warning;
        std::vector<ActionFrame> frames; ///< before the sound one that follows
        std::vector<Rect2d> boxes;       ///< of the sound one
    };
    const Sloppy cases[] = {{"Clsn2: 1\nClsn2[0] = 1, 2, 3", "x.air:3: "},
                            {"Clsn2: 1\nClsn2[0] = 1, 2, 3, x", "four numbers"},
                            {"Clsn2[0] = 1, 2, 3, 4", "x.air:2: "},
                            {"x Clsn2[0] = 1, 2, 3, 4", "x.air:2: "},
                            {"Clsn3: 1", "x.air:2: "},
                            {"Clsn2: 1\nClsn2[0] = 1, 2, 3, 4\n0, 0, 0, 0", "group, image, x, y, ticks"},
                            {"Clsn2:\nClsn2[0] = 1, 2, 3, 4", "1 follow", {}, {{1, 2, 3, 4}}},
                            {"Clsn2: 1\nClsn2[0] = 1, 2, 3, 4, 5", "the first four", {}, {{1, 2, 3, 4}}},
                            {"Clsn2: 1\nClsn2[0] = 1, 2, 3, 4]", "is read as 4", {}, {{1, 2, 3, 4}}},
                            {"1, 2, 0, 0, 5.5", "is read as 5", {{1, 2, 5}}},
                            {"1, 2, 0, 0, 5 H", "is read as 5", {{1, 2, 5}}},
                            {"1, 2, O, 0, 5", "the offset", {{1, 2, 5}}}};
    for (Sloppy sloppy : cases) {
        INFO(sloppy.lines);
        std::vector<std::string> warnings;
        const AirFile air = parse_air(std::string("[Begin Action 5]\n") + sloppy.lines +
                                          "\n7,0,0,0,1\n[Begin Action five]\n9,0,0,0,1",
                                      "x.air", &warnings);
        sloppy.frames.push_back({7, 0, 1});
        sloppy.frames.back().hurt = sloppy.boxes;
        CHECK(air.actions.at(0).frames == sloppy.frames);
        CHECK(mentions(warnings.at(0), sloppy.warning));
        CHECK(mentions(warnings.back(), "should be [Begin Action N]"));
    }
}

TEST_CASE("an empty action shows the next one's frames", "[mugen]") {
    const std::string text = "[Begin Action 1]\n[Begin Action 2]\n[Begin Action 3]\n0,0,0,0,1\nLoopstart\n"
                             "Clsn2: 1\nClsn2[0] = 1,2,3,4\n0,1,0,0,2\n[Begin Action 4]\n";
    std::vector<FighterAction> actions = parse_air(text, "x").actions;
    REQUIRE(actions.at(0).frames.size() == 2);
    CHECK((actions[0].frames == actions[2].frames && actions[1].frames == actions[2].frames));
    CHECK((actions[0].loop_start == 1 && actions.at(3).frames.empty()));

    actions[1].frames.clear(); // as an older import left it
    actions[2].frames[1].hurt[0].right = 9;
    CHECK(air_with_boxes(text, "x", actions).bytes == with_each(text, "3,4", "9,4"));
    actions[0].frames = actions[2].frames;
    CHECK(air_with_boxes(text, "x", actions).changed_frames == 1);
    actions[0].frames[1].hurt[0].right = 8;
    CHECK(mentions(input_error_of([&] { air_with_boxes(text, "x", actions); }),
                   "action 1 has no frames of its own"));
}

TEST_CASE("a character's name and files may be in a legacy encoding", "[mugen]") {
    const CharacterFolder folder;
    const std::string text = "[Info]\nname = \"NAME\" ; a \"name\"\n[Files]\ncns = \"data\\NAME.cns\"\nanim "
                             "= sparrow.air ; = \"a;b\"";
    const std::pair<std::string, std::string> names[] = {{"\x82\xB7\x82\xB8\x82\xDF", "すずめ"},
                                                         {"\x83\x5C\x83\x8B", "ソル"},
                                                         {"Zo\xEB", "Zoë"},
                                                         {"Steins;Gate", "Steins;Gate"}};
    for (const auto& [bytes, name] : names) {
        folder.write("data/" + name + ".cns",
                     with_each(mugen_sample("sparrow.cns"), "height = 54", "height = 77"));
        const auto def = folder.write("s.def", with_each(text, "NAME", bytes));
        const Scene scene = import_def_file(def, folder.path(), nullptr);
        CHECK(scene.name == name);
        CHECK(scene.flat.fighters[0].height == 77);
    }
}

TEST_CASE("a small .air file cannot ask for much memory", "[mugen]") {
    std::string text = "[Begin Action 0]\nClsn2Default: 250\n";
    for (int i = 0; i < 250; ++i)
        text += "Clsn2[0]=0,0,1,1\n";
    for (int i = 0; i < 5000; ++i)
        text += "0,0,0,0,1\n";
    CHECK(mentions(air_error(text), "1000000 boxes"));
    CHECK(mentions(air_error("[Begin Action 0]\n0" + std::string(5000, ',')), "at most 4096 bytes"));
    text = "[Begin Action 0]\n";
    for (int i = 0; i < 6000; ++i)
        text += "x\n";
    CHECK(mentions(air_error(text), "x.air:5002: over 5000 lines"));
}

TEST_CASE("an export changes only the numbers that were edited", "[mugen]") {
    const std::string original = mugen_sample("sparrow.air");
    std::vector<FighterAction> actions = parse_air(original, "x").actions;
    for (const std::string& form : saved_forms(original))
        CHECK(air_with_boxes(form, "x", actions).bytes == form);

    std::string expected;
    SECTION("a frame's own box") {
        actions[4].frames[1].attack[0].right = 101;
        expected = with_each(original, "20,-44, 56,-30", "20,-44, 101,-30");
    }
    SECTION("a default, changed in every frame, keeps its order of corners") {
        for (ActionFrame& frame : actions[0].frames)
            frame.hurt[1].left = -9;
        expected = with_each(original, "9, -76, -7, -58", "9, -76, -9, -58");
    }
    const std::vector<std::string> before = saved_forms(original);
    const std::vector<std::string> after = saved_forms(expected);
    for (std::size_t i = 0; i < before.size(); ++i)
        CHECK(air_with_boxes(before[i], "x", actions).bytes == after[i]);
}

TEST_CASE("a frame that leaves a default gets boxes of its own", "[mugen]") {
    const std::string original = with_each(mugen_sample("sparrow.air"), "\n", "\r\n");
    std::vector<FighterAction> actions = parse_air(original, "x").actions;
    actions[0].frames[1].hurt = {{1, 2, 3, 4}};
    const AirExport result = air_with_boxes(original, "x", actions);
    CHECK(result.changed_frames == 1);
    CHECK(result.bytes ==
          with_each(original, "0,1, 0,0, 12", "Clsn2: 1\r\n  Clsn2[0] = 1, 2, 3, 4\r\n0,1, 0,0, 12"));
}

TEST_CASE("any edit of boxes reads back from the export", "[mugen]") {
    std::mt19937 random(5);
    const std::vector<std::string> forms = saved_forms(mugen_sample("sparrow.air"));
    for (std::size_t trial = 0; trial < 270; ++trial) {
        const std::string& form = forms[trial % forms.size()];
        std::vector<FighterAction> actions = parse_air(form, "x").actions;
        for (int edit = 0; edit < 12; ++edit) {
            std::vector<ActionFrame>& frames = actions[random() % actions.size()].frames;
            std::vector<Rect2d>& boxes =
                boxes_of(frames[random() % frames.size()], static_cast<BoxKind>(random() % 2));
            const auto size = static_cast<double>(random() % 200);
            if (boxes.empty() || random() % 3 == 0)
                boxes.push_back({-size, -size, 3, 0});
            else if (random() % 2 == 0)
                boxes.erase(boxes.begin());
            else
                boxes.back().right += size;
        }
        std::vector<std::string> warnings;
        REQUIRE(parse_air(air_with_boxes(form, "x", actions).bytes, "x", &warnings).actions == actions);
        REQUIRE(warnings.empty());
    }
}

TEST_CASE("an export never writes over the character's own file", "[mugen]") {
    const CharacterFolder folder;
    Fighter fighter = folder.load();
    fighter.actions[1].frames[0].hurt.clear();
    CHECK_THROWS_AS(export_air(fighter, folder.path(), folder.path() / "." / "sparrow.air"), InputError);
    CHECK(export_air(fighter, folder.path(), folder.path() / "copy.air") == 1);
    CHECK(file_bytes(folder.path() / "sparrow.air") == mugen_sample("sparrow.air"));
    fighter.actions[1].frames.emplace_back();
    CHECK_THROWS_AS(export_air(fighter, folder.path(), folder.path() / "copy.air"), InputError);
}

} // namespace pushback::test
