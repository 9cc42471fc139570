#include "core/scene/import/godot/godot_copy.hpp"

#include "core/controllers/godot/godot_program.hpp"
#include "core/system/child_process.hpp"
#include "core/text/files.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

constexpr std::chrono::minutes longest_godot_silence{10}; ///< a large model takes minutes to import

using HearGodot = std::function<void(const JsonValue&)>;

std::filesystem::path godot_game_folder(const std::filesystem::path& scene) {
    for (std::filesystem::path folder = scene.parent_path();; folder = folder.parent_path()) {
        if (std::error_code error; std::filesystem::exists(folder / "project.godot", error)) return folder;
        if (!folder.has_relative_path())
            throw InputError("it is not in a Godot project: no folder above it has a project.godot");
    }
}

/// Godot complains of each script and picture that the copy lacks, so only the scene's own errors are shown.
std::string godot_complaints(std::string_view errors, const std::string& scene) {
    std::string shown;
    for (const std::string_view line : split_text(errors, '\n'))
        if (line.starts_with("SCRIPT ERROR") ||
            (line.starts_with("ERROR") && line.find(scene) != std::string_view::npos))
            shown += "\n  " + printable(line);
    return shown.empty() ? "" : ". It says:" + shown;
}

class GodotCopy {
public:
    GodotCopy(const LevelRequest& request, std::string scene)
        : request_(request), scene_(std::move(scene)), program_(godot_program()),
          folder_(new_temporary_folder("pushback-godot")) {}
    ~GodotCopy() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }
    GodotCopy(const GodotCopy&) = delete;
    GodotCopy& operator=(const GodotCopy&) = delete;

    void unpack() const {
        for (const auto& [name, text] : godot_import_sources())
            write_file(folder_ / name, text, Sync::no);
    }

    /// With `hear`, the last message must be "done", and is returned. `share` is the progress meanwhile.
    JsonValue run(std::vector<std::string> arguments, double share, const HearGodot& hear = {}) const {
        using Heard = ChildProcess::Heard;
        using Clock = std::chrono::steady_clock;
        arguments.insert(arguments.begin(), {program_, "--headless", "--path", folder_.string()});
        ChildProcess godot(arguments);
        JsonValue last;
        std::string line;
        for (auto spoke = Clock::now();;) {
            request_.report(share);
            const Heard heard = godot.read_line(line, Clock::now() + std::chrono::milliseconds(10));
            if (heard == Heard::end || heard == Heard::flood) break;
            if (heard == Heard::line) spoke = Clock::now();
            if (Clock::now() - spoke > longest_godot_silence)
                throw InputError(fmt::format("Godot said nothing for {} minutes, and was stopped",
                                             longest_godot_silence.count()));
            if (heard != Heard::line || !hear || !line.starts_with('{')) continue;
            last = parse_json(line, "Godot's answer");
            hear(last);
        }
        const std::string ending = godot.ending().value_or("was stopped");
        if (hear ? last.type == JsonType::object && godot_member(last, "type").text == "done"
                 : ending.ends_with(" status 0"))
            return last;
        throw InputError(fmt::format("Godot could not load it, and {}{}", ending,
                                     godot_complaints(godot.errors(), scene_)));
    }

private:
    const LevelRequest& request_;
    std::string scene_;
    std::string program_;
    std::filesystem::path folder_;
};

} // namespace

const JsonValue& godot_member(const JsonValue& message, std::string_view key) {
    const JsonValue* member = message.find(key);
    if (member == nullptr) throw InputError(fmt::format("Godot's answer has no \"{}\"", key));
    return *member;
}

void ask_godot_about(const LevelRequest& request, const HearGodot& hear) {
    const std::filesystem::path file = std::filesystem::absolute(request.file).lexically_normal();
    const std::filesystem::path game = godot_game_folder(file);
    const std::string scene = "res://" + file.lexically_relative(game).generic_string();
    try {
        const GodotCopy copy(request, scene);
        copy.unpack();
        const JsonValue gathered =
            copy.run({"--script", "res://pushback_gather.gd", "--", game.string(), scene}, 0.1, hear);
        if (godot_member(gathered, "config_version").number < 5)
            throw InputError("its project is of Godot 3 or older. Convert it with Godot 4 first");
        if (godot_member(gathered, "needs_import").number != 0) copy.run({"--import"}, 0.3);
        copy.run({"--script", "res://pushback_report.gd", "--", scene}, 0.7, hear);
    } catch (const std::system_error& error) {
        throw InputError("Godot could not be started: " + error.code().message());
    }
}

} // namespace pushback
