#include "app/features/profiles/profile_scenes.hpp"

#include "app/editor/document/scene_files.hpp"

#include <algorithm>

namespace pushback {

ProfileScenes::Users ProfileScenes::find(const Search& search, JobControl& job) {
    std::vector<ProfileUser> users;
    try {
        users = find_profile_users(search.folder, search.profile, &job);
    } catch (const InputError& error) {
        users = {{.file = search.folder, .error = error.what()}};
    }
    return std::make_shared<const std::vector<ProfileUser>>(std::move(users));
}

std::vector<TriedScene> ProfileScenes::try_all(const Trial& trial, JobControl& job) {
    const auto profile = std::make_shared<const Profile>(trial.profile);
    std::vector<TriedScene> failing;
    std::vector<TriedScene> passing;
    const auto add = [&](TriedScene outcome) {
        (outcome.failure ? failing : passing).push_back(std::move(outcome));
    };
    if (!trial.open->expect.empty()) add({{}, first_failure(*trial.open)});
    for (const ProfileUser& user : *trial.users)
        if (job.report(0) && full_path(user.file) != trial.open_file)
            add({user.file, failure_under(user, profile)});
    std::ranges::move(passing, std::back_inserter(failing));
    return failing;
}

bool ProfileScenes::judge(Editor& editor, const std::filesystem::path& file, const Profile& profile) {
    const Document& document = editor.document;
    // Another scene may be opened to be mended and saved, so all are then read again.
    if (!users_.ask({folder.empty() ? document.folder() : folder, file, looks_ + document.generation()},
                    editor.wake))
        return false;
    return outcomes_.ask({users_.result().value(), profile, document.shared(), document.path()}, editor.wake);
}

std::span<const TriedScene> ProfileScenes::outcomes() const {
    return outcomes_.result() ? std::span(*outcomes_.result()) : std::span<const TriedScene>();
}

} // namespace pushback
