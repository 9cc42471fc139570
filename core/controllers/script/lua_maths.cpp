#include "core/controllers/script/lua_maths.hpp"

#include "core/controllers/script/lua_sandbox.hpp"
#include "core/geometry/maths/maths.hpp"

namespace pushback {
namespace {

template <double (*function)(double)>
int lua_of_one_number(lua_State* lua) {
    lua_pushnumber(lua, function(luaL_checknumber(lua, 1)));
    return 1;
}

int lua_arc_tangent(lua_State* lua) {
    const double y = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, maths::atan2(y, luaL_optnumber(lua, 2, 1)));
    return 1;
}

int lua_logarithm(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) return lua_of_one_number<maths::log>(lua);
    const double base = luaL_checknumber(lua, 2);
    lua_pushnumber(lua, base == 2    ? maths::log2(x)
                        : base == 10 ? maths::log10(x)
                                     : maths::log(x) / maths::log(base));
    return 1;
}

int lua_power(lua_State* lua) {
    const double base = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, maths::pow(base, luaL_checknumber(lua, 2)));
    return 1;
}

/// What is not a number is left to Lua, which finds its metamethod or raises the error.
int lua_power_operator(lua_State* lua) {
    lua_settop(lua, 2);
    if (lua_isnumber(lua, 1) != 0 && lua_isnumber(lua, 2) != 0) return lua_power(lua);
    lua_arith(lua, LUA_OPPOW);
    return 1;
}

} // namespace

void open_portable_maths(lua_State* lua) {
    // The last six are Lua 5.3's, which only some builds of 5.4 keep. Here a script always has them.
    static constexpr luaL_Reg functions[] = {{"sin", lua_of_one_number<maths::sin>},
                                             {"cos", lua_of_one_number<maths::cos>},
                                             {"tan", lua_of_one_number<maths::tan>},
                                             {"asin", lua_of_one_number<maths::asin>},
                                             {"acos", lua_of_one_number<maths::acos>},
                                             {"atan", lua_arc_tangent},
                                             {"exp", lua_of_one_number<maths::exp>},
                                             {"log", lua_logarithm},
                                             {"atan2", lua_arc_tangent},
                                             {"pow", lua_power},
                                             {"log10", lua_of_one_number<maths::log10>},
                                             {"sinh", lua_of_one_number<maths::sinh>},
                                             {"cosh", lua_of_one_number<maths::cosh>},
                                             {"tanh", lua_of_one_number<maths::tanh>},
                                             {nullptr, nullptr}};
    lua_getglobal(lua, LUA_MATHLIBNAME);
    luaL_setfuncs(lua, functions, 0);
    // Any string leads to this table, whatever names a script has taken for itself.
    lua_getglobal(lua, LUA_STRLIBNAME);
    lua_pushcfunction(lua, lua_power_operator);
    lua_setfield(lua, -2, "^");
    lua_pop(lua, 2);
}

} // namespace pushback
