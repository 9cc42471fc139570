#include "core/scene/import/collision_names.hpp"

#include "core/text/strings.hpp"

#include <algorithm>
#include <set>

namespace pushback {
namespace {

constexpr std::pair<std::string_view, CollisionMark> godot_suffixes[] = {
    {"col", CollisionMark::triangles}, {"colonly", CollisionMark::triangles},
    {"convcol", CollisionMark::hull},  {"convcolonly", CollisionMark::hull},
    {"navmesh", CollisionMark::ghost}, {"noimp", CollisionMark::ghost_with_children}};
constexpr std::string_view unreal_prefixes[] = {"ucx_", "ubx_", "usp_", "ucp_"};

/// Without the number that a copy gets, as in "wall-col.001".
std::string_view without_copy_number(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
}

/// The mesh that UCX_Wall_01 stands for is Wall_01, or else Wall. Empty if the model has neither.
std::string mesh_stood_for(const Model::Piece& collider, const std::set<std::string>& meshes) {
    std::string name = lower_case(collider.name);
    name.erase(0, unreal_prefixes[0].size());
    const std::size_t shortest = without_copy_number(name).size();
    for (std::size_t end = name.size(); end != std::string::npos && end >= shortest && end > 0;
         end = name.find_last_of("._ ", end - 1))
        if (meshes.contains(name.substr(0, end))) return name.substr(0, end);
    return {};
}

/// The lower-case names of the unmarked pieces that do not collide.
std::set<std::string> meshes_for_show(const std::vector<Model::Piece>& pieces) {
    std::set<std::string> unmarked;
    for (const Model::Piece& piece : pieces)
        if (piece.mark == CollisionMark::none) unmarked.insert(lower_case(piece.name));
    std::set<std::string> replaced;
    for (const Model::Piece& piece : pieces) {
        // Godot gives collision only to what is marked. Unreal does so mesh by mesh, or for the whole file.
        if (piece.mark == CollisionMark::triangles || piece.mark == CollisionMark::hull) return unmarked;
        if (piece.mark != CollisionMark::hulls_for_mesh) continue;
        const std::string mesh = mesh_stood_for(piece, unmarked);
        if (mesh.empty()) return unmarked;
        replaced.insert(mesh);
    }
    return replaced;
}

void append_collider(TriangleMesh& to, const Model& model, std::size_t piece) {
    const CollisionMark mark = model.pieces[piece].mark;
    if (mark != CollisionMark::hull && mark != CollisionMark::hulls_for_mesh)
        return append_triangles(to, model.mesh.vertices, model.triangles_of(piece));
    for (const TriangleMesh& hull : piece_hulls(model, piece, mark == CollisionMark::hulls_for_mesh))
        append_triangles(to, hull.vertices, hull.triangles);
}

} // namespace

CollisionMark collision_mark(std::string_view name, CollisionMark parent) {
    if (parent == CollisionMark::ghost_with_children) return parent;
    const std::string lower = lower_case(name);
    for (const std::string_view prefix : unreal_prefixes)
        if (lower.starts_with(prefix)) return CollisionMark::hulls_for_mesh;
    const std::string_view stem = without_copy_number(lower);
    if (const std::size_t sign = stem.find_last_of("-_$"); sign != std::string_view::npos)
        for (const auto& [suffix, mark] : godot_suffixes)
            if (stem.substr(sign + 1) == suffix) return mark;
    return CollisionMark::none;
}

std::vector<bool> marked_to_collide(const std::vector<Model::Piece>& pieces) {
    const std::set<std::string> for_show = meshes_for_show(pieces);
    std::vector<bool> collides;
    collides.reserve(pieces.size());
    for (const Model::Piece& piece : pieces)
        collides.push_back(piece.mark != CollisionMark::ghost &&
                           piece.mark != CollisionMark::ghost_with_children &&
                           (piece.mark != CollisionMark::none || !for_show.contains(lower_case(piece.name))));
    return collides;
}

void apply_collision_marks(Model& model) {
    if (std::ranges::all_of(model.pieces,
                            [](const Model::Piece& p) { return p.mark == CollisionMark::none; }))
        return;
    const std::vector<bool> collides = marked_to_collide(model.pieces);
    Model kept;
    for (std::size_t i = 0; i < model.pieces.size(); ++i) {
        if (!collides[i]) continue;
        kept.pieces.emplace_back(model.pieces[i]).first_triangle = kept.mesh.triangles.size();
        append_collider(kept.mesh, model, i);
    }
    model = std::move(kept);
}

} // namespace pushback
