#include "core/controllers/controllers.hpp"
#include "core/controllers/script/kept_values.hpp"
#include "core/controllers/script/script_calls.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

#include <charconv>
#include <deque>

namespace pushback {
namespace {

constexpr std::size_t most_loaded_scripts = 8;

/// A script whose top level has run. Each frame starts from these bytes.
struct LoadedScript {
    LastingText text;
    LuaSandbox::Image image;
    ValueKeeper keeper;
    Trace printed; ///< by the top level
    int step_line = 1;
};

/// A mover's memory. It is never changed, so copies share it.
struct ScriptMemory {
    LastingText text;
    std::shared_ptr<const KeptValues> values;
};

void push_step_function(lua_State* lua) {
    lua_getglobal(lua, LUA_GNAME);
    if (lua_getfield(lua, -1, "step") != LUA_TFUNCTION)
        luaL_error(lua, "the script must define a global function step(mover, wanted)");
}

class ScriptRunner {
public:
    /// Throws LuaFault.
    void run(const MoveContext& context, const Vec3& wanted, ScriptMove& move, const ColliderNames& names) {
        const LoadedScript& script = loaded(context.body.settings.script.text.value_or(LastingText()));
        const auto* memory = std::any_cast<ScriptMemory>(&context.memory);
        if (memory != nullptr && memory->text != script.text) memory = nullptr;
        if (memory == nullptr && context.trace != nullptr) context.trace->append(script.printed);

        ScriptCalls calls{&move, &names, context.trace};
        KeptValues kept;
        sandbox_.restore(script.image);
        try {
            sandbox_.run([&](lua_State* lua) {
                calls.attach(lua);
                if (memory != nullptr) script.keeper.restore(lua, *memory->values);
                push_step_function(lua);
                push_step_arguments(lua, wanted);
                lua_call(lua, 2, 0);
                kept = script.keeper.save(lua);
            });
        } catch (LuaFault& fault) {
            if (fault.line == 0) fault.line = script.step_line;
            throw;
        }
        context.memory = ScriptMemory{script.text, std::make_shared<const KeptValues>(std::move(kept))};
    }

private:
    const LoadedScript& loaded(LastingText text) {
        for (const LoadedScript& script : loaded_)
            if (script.text == text) return script;
        LoadedScript script{text};
        ScriptCalls calls{.trace = &script.printed};
        sandbox_.start_afresh();
        sandbox_.run([&](lua_State* lua) {
            calls.attach(lua);
            open_script_calls(lua);
            script.keeper.number_library(lua);
            LuaSandbox::compile(lua, text.str());
            lua_getglobal(lua, LUA_GNAME);
            lua_setupvalue(lua, -2, 1);
            lua_call(lua, 0, 0);
            script.keeper.number_all(lua);
            push_step_function(lua);
            lua_Debug step{};
            lua_getinfo(lua, ">S", &step);
            script.step_line = step.linedefined;
        });
        script.image = sandbox_.image();
        if (loaded_.size() == most_loaded_scripts) loaded_.pop_front();
        return loaded_.emplace_back(std::move(script));
    }

    LuaSandbox sandbox_;
    std::deque<LoadedScript> loaded_;
};

class ScriptController final : public Controller {
public:
    explicit ScriptController(ColliderNames names = {})
        : Controller({"script",
                      {"script", "split", "response", "skin", "max_iterations", "max_slope", "step_height",
                       "snap", "bounce"},
                      Detection::observed}),
          names_(std::move(names)) {}

    void move(const MoveContext& context, const Vec3& wanted) const override {
        const ScriptFile& script = context.body.settings.script;
        if (script.file.empty())
            throw InputError("Method script needs a Lua file: give the solver a \"script\"");
        if (!script.text) throw InputError(printable(script.file.str()) + ": the script could not be read");
        thread_local ScriptRunner runner;
        ScriptMove move(context, wanted);
        try {
            runner.run(context, wanted, move, names_);
        } catch (const LuaFault& fault) {
            move.abandon();
            throw InputError(printable(valid_utf8(fmt::format(
                "{}:{}: {}", script.file.str(), std::max(fault.line, 1), fault.message.substr(0, 500)))));
        }
        move.finish();
    }

private:
    ColliderNames names_;
};

} // namespace

std::string ColliderNames::of(ColliderId id) const {
    const std::vector<std::string>& list = is_mover(id) ? movers : objects;
    const ColliderId index = id & ~mover_bit;
    return index < list.size() ? list[index] : fmt::format("#{}", index);
}

const Controller& script_controller() {
    static const ScriptController controller;
    return controller;
}

std::shared_ptr<const Controller> make_script_controller(ColliderNames names) {
    return std::make_shared<const ScriptController>(std::move(names));
}

int failed_line(const ScriptFile& script, std::string_view message) {
    const std::string start = printable(script.file.str()) + ":";
    const std::size_t at = message.find(start);
    int line = 0;
    if (at != std::string_view::npos)
        std::from_chars(message.data() + at + start.size(), message.data() + message.size(), line);
    return line;
}

} // namespace pushback
