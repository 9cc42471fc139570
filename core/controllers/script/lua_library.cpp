// The part of Lua's library that a script may use.
#include "core/controllers/script/lua_maths.hpp"
#include "core/controllers/script/lua_sandbox.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>

namespace pushback {
namespace {

/// The limits can stop only code that is written in Lua. So what might loop for long in C is written again
/// here, or weighed first.
constexpr std::string_view safe_library = R"lua(
local sorted_keys, check_pattern, metamethod = ...
local error, type, pcall, rawget, select = error, type, pcall, rawget, select
local plain_tostring, plain_setmetatable = tostring, setmetatable
local format, rep, gsub, concat, unpack = string.format, string.rep, string.gsub, table.concat, table.unpack
dofile, loadfile, load, collectgarbage, warn, print = nil
string.dump, string.pack, string.packsize, string.unpack = nil

-- Lua's own order comes from addresses and a random seed.
function next(t, key)
  local keys, found = sorted_keys(t), key == nil
  for i = 1, #keys do
    if found then return keys[i], rawget(t, keys[i]) end
    found = keys[i] == key
  end
  if not found then error("next was given a key that is not in the table. Use pairs to remove keys in a loop") end
  return nil
end

function pairs(t)
  local own = metamethod(t, "__pairs")
  if own then return own(t) end
  local keys, i = sorted_keys(t), 0
  return function()
    repeat i = i + 1 until keys[i] == nil or rawget(t, keys[i]) ~= nil
    if keys[i] ~= nil then return keys[i], rawget(t, keys[i]) end
  end, t, nil
end

-- No address is ever shown.
local function shown(value)
  local kind = type(value)
  local object = kind == "table" or kind == "function" or kind == "thread"
  return object and not metamethod(value, "__tostring") and kind or value
end
function tostring(value) return plain_tostring(shown(value)) end

function string.format(pattern, ...)
  local values, count = {...}, select("#", ...)
  for i = 1, count do values[i] = shown(values[i]) end
  gsub(pattern, "%%[-+ #%d.]*(.?)", function(kind) if kind == "p" then error("%p is not available") end end)
  return format(pattern, unpack(values, 1, count))
end

function string.rep(text, count, gap)
  if text == "" and (gap or "") == "" then return "" end
  return rep(text, count, gap)
end

for name, plain in pairs{find = string.find, match = string.match, gmatch = string.gmatch, gsub = gsub} do
  string[name] = function(text, pattern, ...)
    check_pattern(text, pattern, name == "find" and select(2, ...))
    return plain(text, pattern, ...)
  end
end

function table.concat(t, gap, first, last)
  local items = {}
  for i = first or 1, last or #t do items[#items + 1] = t[i] or error("table.concat found no text at " .. i) end
  return concat(items, gap)
end

local function move(from, first, last, place, to)
  to = to or from
  if place > first then
    for i = last - first, 0, -1 do to[place + i] = from[first + i] end
  else
    for i = 0, last - first do to[place + i] = from[first + i] end
  end
  return to
end
table.move = move

function table.insert(t, ...)
  local count, place, value = #t, ...
  if select("#", ...) == 1 then place, value = count + 1, place end
  if place < 1 or place > count + 1 then error("table.insert: position out of bounds") end
  move(t, place, count, place + 1)[place] = value
end

function table.remove(t, place)
  local count = #t
  place = place or count
  if place ~= count and (place < 1 or place > count + 1) then error("table.remove: position out of bounds") end
  local value = t[place]
  if place <= count then move(t, place + 1, count, place)[count] = nil end
  return value
end

-- A merge sort. Lua's own takes its pivots from the clock.
local function sort(t, first, last, less)
  if first >= last then return end
  local middle = (first + last) // 2
  sort(t, first, middle, less)
  sort(t, middle + 1, last, less)
  local left, i, j = move(t, first, middle, 1, {}), 1, middle + 1
  while left[i] ~= nil do
    local place = first + i + j - middle - 2
    if j <= last and less(t[j], left[i]) then t[place], j = t[j], j + 1 else t[place], i = left[i], i + 1 end
  end
end
function table.sort(t, less) sort(t, 1, #t, less or function(a, b) return a < b end) end

-- Lua turns the limits off in a finaliser, in an error handler, and in a coroutine that a limit has ended.
function setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("__gc is not available") end
  return plain_setmetatable(t, meta)
end

local function handled(handler, ok, ...)
  if ok then return true, ... end
  return false, (handler((...)))
end
function xpcall(f, handler, ...) return handled(handler, pcall(f, ...)) end

local function raise(message) error(message, 0) end
for name, plain in pairs{create = coroutine.create, wrap = coroutine.wrap} do
  coroutine[name] = function(f)
    return plain(function(...) return select(2, handled(raise, pcall(f, ...))) end)
  end
end

-- SplitMix64. Its state is in the metatable of the script's globals, and so is kept as they are.
local globals_meta = {__index = _G, dice = 0}
function math.randomseed(seed) globals_meta.dice = (seed or 0) // 1 | 0 end
function math.random(low, high)
  local z = globals_meta.dice + 0x9E3779B97F4A7C15
  globals_meta.dice = z
  z = (z ~ z >> 30) * 0xBF58476D1CE4E5B9
  z = (z ~ z >> 27) * 0x94D049BB133111EB
  z = z ~ z >> 31
  if not low then return (z >> 11) * 0x1p-53 end
  if not high then low, high = 1, low end
  if low > high then error("math.random: the interval is empty") end
  return (low | 0) + (z >> 1) % (high - low + 1 | 0)
end

_G = plain_setmetatable({}, globals_meta)
)lua";

int lua_sorted_keys(lua_State* lua) {
    if (!lua_istable(lua, 1)) return luaL_error(lua, "expected a table, got %s", luaL_typename(lua, 1));
    push_sorted_keys(lua, 1);
    LuaSandbox::check_time(lua);
    return 1;
}

int lua_metamethod(lua_State* lua) {
    return luaL_getmetafield(lua, 1, luaL_checkstring(lua, 2)) == LUA_TNIL ? 0 : 1;
}

/// A match cannot be stopped, so one is refused if it could take too many steps at worst. That is the number
/// of ways to share the text among the pattern's repeats.
int lua_check_pattern(lua_State* lua) {
    constexpr double most_steps = 1e8;
    LuaSandbox::check_time(lua);
    std::size_t length = 0;
    std::size_t size = 0;
    luaL_checklstring(lua, 1, &length);
    const char* pattern = luaL_checklstring(lua, 2, &size);
    double steps = static_cast<double>(length + 1) * static_cast<double>(size);
    double repeats = 1;
    for (std::size_t i = 0; i < size && lua_toboolean(lua, 3) == 0; ++i) {
        const char c = pattern[i];
        const char escaped = c == '%' ? pattern[++i] : '\0';
        if (c == '?') steps *= 2;
        if (c == '*' || c == '+' || c == '-' || escaped == 'b' || (escaped >= '1' && escaped <= '9'))
            steps *= 1 + static_cast<double>(length) / ++repeats;
        if (escaped == 'b') i += 2;
    }
    if (steps > most_steps)
        return luaL_error(lua, "this pattern could take too long on a text of %I bytes", lua_Integer(length));
    return 0;
}

} // namespace

int push_sorted_keys(lua_State* lua, int table) {
    table = lua_absindex(lua, table);
    // Objects go by address, which in a sandbox is the order that they were made in.
    std::vector<std::tuple<int, double, lua_Integer, std::string_view, std::uintptr_t, int>> order;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
        auto& [type, number, whole, text, address, place] = order.emplace_back();
        type = lua_type(lua, -2);
        place = static_cast<int>(order.size());
        if (type == LUA_TSTRING) {
            text = {lua_tostring(lua, -2), static_cast<std::size_t>(lua_rawlen(lua, -2))};
        } else {
            number = lua_tonumber(lua, -2);
            whole = type == LUA_TNUMBER ? lua_tointeger(lua, -2) : lua_toboolean(lua, -2);
            address = reinterpret_cast<std::uintptr_t>(lua_topointer(lua, -2));
        }
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, -3, place);
    }
    std::ranges::sort(order);
    lua_createtable(lua, static_cast<int>(order.size()), 0);
    int count = 0;
    for (const auto& key : order) {
        lua_rawgeti(lua, -2, std::get<5>(key));
        lua_rawseti(lua, -2, ++count);
    }
    lua_remove(lua, -2);
    return count;
}

void open_safe_library(lua_State* lua) {
    for (const luaL_Reg& part : {luaL_Reg{LUA_GNAME, luaopen_base},
                                 {LUA_MATHLIBNAME, luaopen_math},
                                 {LUA_STRLIBNAME, luaopen_string},
                                 {LUA_TABLIBNAME, luaopen_table},
                                 {LUA_COLIBNAME, luaopen_coroutine}})
        luaL_requiref(lua, part.name, part.func, 1);
    open_portable_maths(lua);
    if (luaL_loadbuffer(lua, safe_library.data(), safe_library.size(), "=library") != LUA_OK) lua_error(lua);
    lua_pushcfunction(lua, lua_sorted_keys);
    lua_pushcfunction(lua, lua_check_pattern);
    lua_pushcfunction(lua, lua_metamethod);
    lua_call(lua, 3, 0);
}

} // namespace pushback
