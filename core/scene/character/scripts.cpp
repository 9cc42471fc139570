#include "core/scene/character/scripts.hpp"

#include "core/controllers/script/script_controller.hpp"
#include "core/text/files.hpp"

#include <fmt/format.h>

#include <map>

namespace pushback {

std::shared_ptr<const std::string> load_script(const std::filesystem::path& file) {
    return std::make_shared<const std::string>(read_text(file, largest_script));
}

void link_scripts(Scene& scene, const std::filesystem::path& folder, Problems& problems) {
    std::map<std::string, std::shared_ptr<const std::string>> texts{{"", nullptr}};
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        SolverSettings& solver = scene.movers[i].solver;
        const auto complain = [&](std::string message) {
            problems.error(item_path("movers", i, "solver.script"), std::move(message));
        };
        if (solver.method == Method::script && solver.script.file.empty())
            complain(R"(method script needs a Lua file, as in "script": "hero.lua")");
        const auto [entry, is_new] = texts.try_emplace(solver.script.file);
        try {
            if (is_new) entry->second = load_script(named_file(folder, solver.script.file));
        } catch (const InputError& error) {
            complain(error.what());
        }
        solver.script.text = entry->second;
    }
}

void copy_script_to(const std::filesystem::path& folder, ScriptFile& script) {
    if (!script.text) return;
    const std::string stem = safe_file_name(named_file({}, script.file).stem().string());
    script.file = stem + ".lua";
    for (int number = 2; stored_text(folder / script.file).value_or(*script.text) != *script.text; ++number)
        script.file = fmt::format("{}-{}.lua", stem, number);
    if (!stored_text(folder / script.file)) write_file(folder / script.file, *script.text);
}

} // namespace pushback
