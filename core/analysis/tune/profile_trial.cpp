#include "core/analysis/tune/profile_trial.hpp"

#include "core/analysis/expect/expectations.hpp"
#include "core/scene/character/profiles.hpp"
#include "core/scene/format/problems.hpp"
#include "core/scene/format/scene_search.hpp"
#include "core/text/files.hpp"

namespace pushback {

std::vector<ProfileUser> find_profile_users(const std::filesystem::path& folder,
                                            const std::filesystem::path& profile, JobControl* job) {
    std::vector<ProfileUser> users;
    std::vector<std::string> passed_over;
    for (const std::filesystem::path& file : find_scenes({folder.string()}, passed_over)) {
        if (job != nullptr && !job->report(0)) break;
        ProfileUser user{file};
        try {
            const std::string text = read_text(file);
            if (text.find("\"profile\"") == std::string::npos) continue;
            user.scene = parse_scene(text, file);
        } catch (const InputError& error) {
            user.error = error.what();
        }
        std::error_code missing;
        for (std::size_t i = 0; i < user.scene.movers.size(); ++i)
            if (const std::string& name = user.scene.movers[i].profile.file;
                !name.empty() &&
                std::filesystem::equivalent(named_file(file.parent_path(), name), profile, missing))
                user.movers.push_back(i);
        if (!user.error.empty() || (!user.movers.empty() && !user.scene.expect.empty()))
            users.push_back(std::move(user));
    }
    return users;
}

std::optional<Phrase> first_failure(const Scene& scene) {
    const Problems problems = validate_scene(scene);
    if (const Problem* problem = problems.first_error())
        return Phrase{"{0}: {1}", {problem->path, problem->message}};
    try {
        for (Verdict& verdict : judge_scene(scene))
            if (verdict.outcome == Outcome::failed) return std::move(verdict.failure);
    } catch (const InputError& error) {
        return Phrase{"{0}", {error.what()}};
    }
    return {};
}

std::optional<Phrase> failure_under(const ProfileUser& user, const std::shared_ptr<const Profile>& profile) {
    if (!user.error.empty()) return Phrase{"{0}", {user.error}};
    Scene scene = user.scene;
    for (const std::size_t mover : user.movers)
        follow_profile(scene.movers[mover], scene.movers[mover].profile.file, profile);
    return first_failure(scene);
}

} // namespace pushback
