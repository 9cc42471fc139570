#include "core/controllers/script/kept_values.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// Every checkpoint of a run holds them. A string counts once more for each 16 bytes.
constexpr std::size_t most_kept_values = 50'000;
/// In the registry: the objects by number. The mover, the globals and their metatable come first.
constexpr const char* objects_key = "objects";
constexpr int kept_roots = 3;

/// Calls `visit` with each value that the object on top of the stack holds pushed, in KeptObject's order.
template <class Visit>
void each_held_value(lua_State* lua, const Visit& visit) {
    const int object = lua_gettop(lua);
    const auto visit_top = [&] {
        visit();
        lua_pop(lua, 1);
    };
    if (lua_istable(lua, object)) {
        if (lua_getmetatable(lua, object) == 0) lua_pushnil(lua);
        visit_top();
        const int count = push_sorted_keys(lua, object);
        for (int i = 1; i <= count; ++i) {
            lua_rawgeti(lua, -1, i);
            visit();
            lua_rawget(lua, object);
            visit_top();
        }
        lua_pop(lua, 1);
    } else if (lua_iscfunction(lua, object) == 0) {
        for (int i = 1; lua_getupvalue(lua, object, i) != nullptr; ++i)
            visit_top();
    }
}

KeptValue plain_value(lua_State* lua) {
    if (lua_isboolean(lua, -1)) return lua_toboolean(lua, -1) != 0;
    if (lua_isinteger(lua, -1) != 0) return lua_tointeger(lua, -1);
    if (lua_type(lua, -1) == LUA_TNUMBER) return lua_tonumber(lua, -1);
    if (lua_type(lua, -1) == LUA_TSTRING)
        return std::string(lua_tostring(lua, -1), static_cast<std::size_t>(lua_rawlen(lua, -1)));
    return {};
}

void push_kept_value(lua_State* lua, int objects, const KeptValue& value) {
    if (const auto* flag = std::get_if<bool>(&value))
        lua_pushboolean(lua, *flag ? 1 : 0);
    else if (const auto* whole = std::get_if<lua_Integer>(&value))
        lua_pushinteger(lua, *whole);
    else if (const auto* number = std::get_if<double>(&value))
        lua_pushnumber(lua, *number);
    else if (const auto* text = std::get_if<std::string>(&value))
        lua_pushlstring(lua, text->data(), text->size());
    else if (const auto* object = std::get_if<int>(&value))
        lua_rawgeti(lua, objects, *object);
    else
        lua_pushnil(lua);
}

/// The table is on top of the stack.
void refill_table(lua_State* lua, int objects, const std::vector<KeptValue>& values) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, -4);
    }
    push_kept_value(lua, objects, values[0]);
    lua_setmetatable(lua, -2);
    for (std::size_t i = 1; i < values.size(); i += 2) {
        if (std::holds_alternative<std::monostate>(values[i])) continue;
        push_kept_value(lua, objects, values[i]);
        push_kept_value(lua, objects, values[i + 1]);
        lua_rawset(lua, -3);
    }
}

} // namespace

void ValueKeeper::number_all(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, objects_key);
    const int objects = lua_gettop(lua);
    const auto add = [&] {
        if (!lua_istable(lua, -1) && !lua_isfunction(lua, -1)) return;
        const int next = static_cast<int>(numbers_.size()) + 1;
        if (!numbers_.try_emplace(lua_topointer(lua, -1), next).second) return;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, objects, next);
    };
    if (numbers_.empty()) {
        lua_pushvalue(lua, objects - 1);
        add();
        lua_getglobal(lua, LUA_GNAME);
        add();
        lua_getmetatable(lua, -1);
        add();
        luaL_getmetatable(lua, "vec");
        add();
    }
    for (int number = 1; lua_rawgeti(lua, objects, number) != LUA_TNIL; ++number) {
        each_held_value(lua, add);
        lua_pop(lua, 1);
    }
    lua_settop(lua, objects - 1);
}

void ValueKeeper::number_library(lua_State* lua) {
    lua_newtable(lua);
    lua_setfield(lua, LUA_REGISTRYINDEX, objects_key);
    number_all(lua);
    library_objects_ = static_cast<int>(numbers_.size());
}

KeptValues ValueKeeper::save(lua_State* lua) const {
    lua_getfield(lua, LUA_REGISTRYINDEX, objects_key);
    const int objects = lua_gettop(lua);
    std::unordered_map<const void*, int> added;
    std::size_t count = 0;
    const auto top_value = [&]() -> KeptValue {
        count += 1 + (lua_type(lua, -1) == LUA_TSTRING ? lua_rawlen(lua, -1) / 16 : 0);
        if (count > most_kept_values)
            LuaSandbox::halt(lua,
                             fmt::format("more than {} values are kept between frames", most_kept_values));
        if (!lua_istable(lua, -1) && !lua_isfunction(lua, -1)) return plain_value(lua);
        const void* address = lua_topointer(lua, -1);
        if (const auto known = numbers_.find(address); known != numbers_.end()) return known->second;
        if (!lua_istable(lua, -1)) return {};
        const int number = added.try_emplace(address, numbers_.size() + added.size() + 1).first->second;
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, objects, number);
        return number;
    };
    KeptValues kept;
    for (int number = 1; number <= static_cast<int>(numbers_.size() + added.size());
         number = number == kept_roots ? library_objects_ + 1 : number + 1) {
        lua_rawgeti(lua, objects, number);
        KeptObject& object = kept.emplace_back(KeptObject{number, {}});
        each_held_value(lua, [&] { object.values.push_back(top_value()); });
        lua_pop(lua, 1);
    }
    lua_settop(lua, objects - 1);
    return kept;
}

void ValueKeeper::restore(lua_State* lua, const KeptValues& kept) const {
    lua_getfield(lua, LUA_REGISTRYINDEX, objects_key);
    const int objects = lua_gettop(lua);
    const int loaded = static_cast<int>(numbers_.size());
    for (int number = loaded + 1; number <= kept.back().number; ++number) {
        lua_newtable(lua);
        lua_rawseti(lua, objects, number);
    }
    for (const KeptObject& object : kept) {
        if (lua_rawgeti(lua, objects, object.number) == LUA_TTABLE) {
            refill_table(lua, objects, object.values);
        } else {
            for (int i = 0; const KeptValue& value : object.values) {
                push_kept_value(lua, objects, value);
                lua_setupvalue(lua, -2, ++i);
            }
        }
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

} // namespace pushback
