#include "core/controllers/script/script_calls.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

#include <array>

namespace pushback {
namespace {

/// In one frame. They are counted with tracing off too, so that it changes nothing.
constexpr int most_script_moves = 20'000;
constexpr int most_script_notes = 200;
constexpr std::size_t longest_script_note = 300;
/// Metres, or m/s.
constexpr double largest_script_number = 1e9;

constexpr std::string_view vector_library = R"lua(
local meta, note = ...
local type, error, tostring, select, sqrt = type, error, tostring, select, math.sqrt
local format, concat, vec = string.format, table.concat, vec

local function checked(v)
  if type(v) ~= "table" or not v.x then error("expected a vector, got " .. type(v)) end
  return v
end
function dot(a, b) return checked(a).x * checked(b).x + a.y * b.y + a.z * b.z end
function cross(a, b) return vec(checked(a).y * checked(b).z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end
local dot = dot
function length(v) return sqrt(dot(v, v)) end

function meta.__add(a, b) return vec(checked(a).x + checked(b).x, a.y + b.y, a.z + b.z) end
function meta.__sub(a, b) return vec(checked(a).x - checked(b).x, a.y - b.y, a.z - b.z) end
function meta.__unm(v) return vec(-v.x, -v.y, -v.z) end
function meta.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function meta.__mul(v, n)
  if type(v) == "number" then v, n = n, v end
  if type(n) ~= "number" then error("a vector can be multiplied only by a number. For two vectors, use dot") end
  return vec(v.x * n, v.y * n, v.z * n)
end
function meta.__div(v, n)
  if type(n) ~= "number" then error("a vector can be divided only by a number") end
  return vec(v.x / n, v.y / n, v.z / n)
end
function meta.__tostring(v) return format("(%.6g, %.6g, %.6g)", v.x + 0.0, v.y + 0.0, v.z + 0.0) end
function meta.__concat(a, b) return tostring(a) .. tostring(b) end


function print(...)
  local words = {...}
  for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
  note(concat(words, " "))
end
function mark(point, text, arrow) note(text == nil and "" or tostring(text), checked(point), arrow) end
)lua";

constexpr std::array axis_keys{"x", "y", "z"};

ScriptCalls& calls_of(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "calls");
    void* calls = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    return *static_cast<ScriptCalls*>(calls);
}

void push_value(lua_State* lua, double number) {
    lua_pushnumber(lua, number);
}
void push_value(lua_State* lua, int number) {
    lua_pushinteger(lua, number);
}
void push_value(lua_State* lua, bool flag) {
    lua_pushboolean(lua, flag ? 1 : 0);
}
void push_value(lua_State* lua, const char* text) {
    lua_pushstring(lua, text);
}
void push_value(lua_State* lua, const Vec3& vector) {
    lua_createtable(lua, 0, 3);
    for (int i = 0; i < 3; ++i) {
        lua_pushnumber(lua, vector[i]);
        lua_setfield(lua, -2, axis_keys[i]);
    }
    luaL_setmetatable(lua, "vec");
}

/// In the table on top of the stack.
template <class Value>
void set_member(lua_State* lua, const char* key, const Value& value) {
    push_value(lua, value);
    lua_setfield(lua, -2, key);
}

template <class Values, class Push>
void push_list(lua_State* lua, const Values& values, const Push& push) {
    lua_newtable(lua);
    for (int i = 0; const auto& value : values) {
        push(value);
        lua_rawseti(lua, -2, ++i);
    }
}

Vec3 vector_argument(lua_State* lua, int index) {
    if (!lua_istable(lua, index)) luaL_typeerror(lua, index, "vector");
    Vec3 vector(0);
    for (int i = 0; i < 3; ++i) {
        lua_pushstring(lua, axis_keys[i]);
        if (lua_rawget(lua, index) != LUA_TNUMBER) luaL_typeerror(lua, index, "vector");
        vector[i] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        if (!(std::abs(vector[i]) <= largest_script_number))
            luaL_error(lua, "the vector's %s is %s. Was something divided by zero?", axis_keys[i],
                       std::isnan(vector[i]) ? "not a number" : "too large");
    }
    return vector;
}

/// The first argument must be the mover.
ScriptMove& mover_argument(lua_State* lua) {
    LuaSandbox::check_time(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, "mover");
    const bool is_mover = lua_gettop(lua) > 1 && lua_rawequal(lua, 1, -1) != 0;
    lua_pop(lua, 1);
    if (!is_mover) luaL_error(lua, "call the mover's methods with a colon, as in mover:move(v)");
    if (calls_of(lua).move == nullptr) luaL_error(lua, "the mover can be used only within step");
    return *calls_of(lua).move;
}

/// Null if none was given.
Hit* hit_argument(lua_State* lua, int index) {
    if (lua_isnoneornil(lua, index)) return nullptr;
    auto& hits = calls_of(lua).hits;
    const auto found = hits.find(lua_topointer(lua, index));
    if (found == hits.end()) luaL_argerror(lua, index, "not from this frame's overlaps, cast or nearby");
    return &found->second;
}

/// Counts a step, and gives its line.
int line_of_step(lua_State* lua) {
    ScriptCalls& calls = calls_of(lua);
    if (++calls.moves > most_script_moves)
        LuaSandbox::halt(
            lua, fmt::format("more than {} moves in one frame. Is this loop endless?", most_script_moves));
    return calls.trace != nullptr ? LuaSandbox::line(lua) : 0;
}

/// Pushes a table that stands for the hit, with what names it.
void push_part(lua_State* lua, const Hit& hit) {
    ScriptCalls& calls = calls_of(lua);
    const ColliderId id = hit.part.collider;
    lua_createtable(lua, 0, 8);
    calls.hits.emplace(lua_topointer(lua, -1), hit);
    set_member(lua, "id", calls.names->of(id).c_str());
    const std::size_t before = is_mover(id) ? calls.move->move().world.size() + (id & ~mover_bit) : id;
    set_member(lua, "index", static_cast<int>(before) + 1);
    if (hit.part.triangle >= 0) set_member(lua, "triangle", hit.part.triangle);
}

void push_hit(lua_State* lua, const Move& move, const Hit& hit) {
    push_part(lua, hit);
    set_member(lua, "point", hit.contact.point);
    set_member(lua, "normal", hit.contact.normal);
    set_member(lua, "depth", std::max(move.skin - hit.contact.distance, 0.0));
    set_member(lua, "time", hit.time);
    set_member(lua, "walkable", move.walkable(hit.contact.normal));
}

/// In the table on top of the stack.
void set_geometry(lua_State* lua, const Convex& shape, const Vec3& offset) {
    const Vec3 center = shape.center + offset;
    const auto push_vector = [&](const Vec3& vector) { push_value(lua, vector); };
    constexpr std::array kinds{"sphere", "capsule", "box", "polygon", "hull"};
    set_member(lua, "kind", kinds.at(static_cast<std::size_t>(shape.core)));
    set_member(lua, "center", center);
    if (shape.round()) {
        set_member(lua, "radius", shape.radius);
        set_member(lua, "from", center - shape.axes[1] * shape.half.y);
        set_member(lua, "to", center + shape.axes[1] * shape.half.y);
    } else if (shape.core == Core::box) {
        set_member(lua, "size", shape.half * 2.0);
        push_list(lua, std::array{shape.axes[0], shape.axes[1], shape.axes[2]}, push_vector);
        lua_setfield(lua, -2, "axes");
    } else {
        if (shape.core == Core::polygon) set_member(lua, "normal", shape.axes * shape.normal);
        push_list(lua, shape.vertices(),
                  [&](const Vec3& local) { push_vector(center + shape.axes * local); });
        lua_setfield(lua, -2, "points");
    }
}

int call_vec(lua_State* lua) {
    push_value(lua, Vec3(luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0), luaL_optnumber(lua, 3, 0)));
    return 1;
}

/// (text [, point [, arrow]])
int call_note(lua_State* lua) {
    ScriptCalls& calls = calls_of(lua);
    const std::string_view text = luaL_checkstring(lua, 1);
    ScriptNote note;
    if (!lua_isnoneornil(lua, 2)) note.point = vector_argument(lua, 2);
    if (!lua_isnoneornil(lua, 3)) note.arrow = vector_argument(lua, 3);
    if (calls.trace == nullptr || ++calls.notes > most_script_notes + 1) return 0;
    note.text =
        valid_utf8(text.substr(0, longest_script_note)) + (text.size() > longest_script_note ? "..." : "");
    if (calls.notes > most_script_notes)
        note = {.text = "(the rest of this frame's prints and marks are left out)"};
    note.step = calls.trace->steps.size();
    note.line = LuaSandbox::line(lua);
    calls.trace->notes.push_back(std::move(note));
    return 0;
}

int call_move(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    const Vec3 by = vector_argument(lua, 2);
    mover.go(by, line_of_step(lua));
    return 0;
}

int call_push(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    const Vec3 by = vector_argument(lua, 2);
    Hit* from = hit_argument(lua, 3);
    // A shape from nearby() has no contact, so the script's own push stands for one.
    if (from != nullptr && from->contact.normal == Vec3(0) && glm::length(by) > 0) {
        const Move& move = mover.move();
        const Vec3 normal = glm::normalize(by);
        const Vec3 point = move.state.position + by - normal * (move.near.mover().reach(-normal) + move.skin);
        from->contact = {point, normal, move.skin - glm::length(by), from->part.triangle};
    }
    mover.push(by, from, line_of_step(lua));
    return 0;
}

int call_overlaps(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    constexpr std::array<const char*, 3> choices{"colliders", "triangles", nullptr};
    const bool each_triangle = luaL_checkoption(lua, 2, choices[0], choices.data()) == 1;
    push_list(lua, mover.overlaps(each_triangle), [&](const Hit& hit) { push_hit(lua, mover.move(), hit); });
    return 1;
}

int call_cast(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    if (const std::optional<Hit> hit = mover.cast(vector_argument(lua, 2)))
        push_hit(lua, mover.move(), *hit);
    else
        lua_pushnil(lua);
    return 1;
}

int call_nearby(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    const double margin = luaL_optnumber(lua, 2, 0);
    luaL_argcheck(lua, margin >= 0 && margin <= largest_script_number, 2, "the margin must be 0 or more");
    push_list(lua, mover.nearby(margin), [&](const Nearby& part) {
        push_part(lua, Hit(part, 0, {mover.move().state.position, Vec3(0)}));
        set_geometry(lua, part.shape, Vec3(0));
        set_member(lua, "one_way", part.one_way);
    });
    return 1;
}

int call_shape(lua_State* lua) {
    const Move& move = mover_argument(lua).move();
    lua_newtable(lua);
    set_geometry(lua, move.near.mover(), move.state.position);
    return 1;
}

int call_land(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    std::optional<Hit> on;
    if (const Hit* given = hit_argument(lua, 2)) on = *given;
    if (on && on->contact.normal == Vec3(0)) on->contact.normal = up;
    mover.land(on ? &*on : nullptr, line_of_step(lua));
    return 0;
}

int call_grounded(lua_State* lua) {
    push_value(lua, mover_argument(lua).was_grounded());
    return 1;
}

int call_position(lua_State* lua) {
    push_value(lua, mover_argument(lua).move().state.position);
    return 1;
}

int call_velocity(lua_State* lua) {
    push_value(lua, mover_argument(lua).move().state.velocity);
    return 1;
}

int call_set_velocity(lua_State* lua) {
    mover_argument(lua).set_velocity(vector_argument(lua, 2));
    return 0;
}

int call_settings(lua_State* lua) {
    const Move& move = mover_argument(lua).move();
    const SolverSettings& settings = move.settings;
    lua_createtable(lua, 0, 10);
    set_member(lua, "split", settings.split);
    set_member(lua, "response", settings.response == Response::stop ? "stop" : "slide");
    set_member(lua, "skin", settings.skin);
    set_member(lua, "max_iterations", settings.max_iterations);
    set_member(lua, "max_slope", settings.max_slope);
    set_member(lua, "step_height", settings.step_height);
    set_member(lua, "snap", settings.snap);
    set_member(lua, "bounce", settings.bounce);
    set_member(lua, "dt", move.request.dt);
    set_member(lua, "gravity", move.request.gravity);
    return 1;
}

int call_pass(lua_State* lua) {
    ScriptMove& mover = mover_argument(lua);
    constexpr std::array<const char*, 4> names{"xz", "y", "xyz", nullptr};
    constexpr std::array passes{Pass::xz, Pass::y, Pass::xyz};
    mover.begin_pass(passes.at(luaL_checkoption(lua, 2, nullptr, names.data())));
    return 0;
}

int call_give_up(lua_State* lua) {
    mover_argument(lua).give_up(line_of_step(lua));
    return 0;
}

} // namespace

void ScriptCalls::attach(lua_State* lua) {
    lua_pushlightuserdata(lua, this);
    lua_setfield(lua, LUA_REGISTRYINDEX, "calls");
}

void open_script_calls(lua_State* lua) {
    lua_register(lua, "vec", call_vec);
    if (luaL_loadbuffer(lua, vector_library.data(), vector_library.size(), "=library") != LUA_OK)
        lua_error(lua);
    luaL_newmetatable(lua, "vec");
    lua_pushcfunction(lua, call_note);
    lua_call(lua, 2, 0);

    lua_newtable(lua);
    for (const luaL_Reg& method : {luaL_Reg{"move", call_move},
                                   {"push", call_push},
                                   {"overlaps", call_overlaps},
                                   {"cast", call_cast},
                                   {"nearby", call_nearby},
                                   {"shape", call_shape},
                                   {"land", call_land},
                                   {"grounded", call_grounded},
                                   {"position", call_position},
                                   {"velocity", call_velocity},
                                   {"set_velocity", call_set_velocity},
                                   {"settings", call_settings},
                                   {"pass", call_pass},
                                   {"give_up", call_give_up}}) {
        lua_pushcfunction(lua, method.func);
        lua_setfield(lua, -2, method.name);
    }
    // Its methods are the library's, and lie in its metatable.
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setmetatable(lua, -2);

    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "mover");
}

void push_step_arguments(lua_State* lua, const Vec3& wanted) {
    lua_getfield(lua, LUA_REGISTRYINDEX, "mover");
    push_value(lua, wanted);
}

} // namespace pushback
