// A decoder can crash on a damaged file, and a small file can ask for any amount of memory. So a model is
// read in a process of its own.
#include "core/scene/import/model.hpp"
#include "core/system/system.hpp"
#include "core/text/strings.hpp"

namespace pushback {
namespace {

constexpr unsigned reading_seconds = 120;
constexpr std::size_t reading_memory = std::size_t{3} << 30;

template <class List>
void pack_list(std::string& bytes, const List& list) {
    const std::size_t size = list.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size);
    if (size > 0) bytes.append(reinterpret_cast<const char*>(list.data()), size * sizeof list[0]);
}

template <class List>
void unpack_list(std::string_view& bytes, List& list) {
    std::size_t size = 0;
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&size), sizeof size));
    list.resize(size);
    bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(list.data()), size * sizeof list[0]));
}

/// The reply of the other process: a complaint, which is empty if all went well, and then the model.
std::string packed_model(const std::function<Model()>& read) {
    std::string reply;
    try {
        const Model model = read();
        pack_list(reply, std::string());
        pack_list(reply, model.mesh.vertices);
        pack_list(reply, model.mesh.triangles);
        for (const Model::Piece& piece : model.pieces) {
            pack_list(reply, piece.name);
            pack_list(reply, std::vector{piece.first_triangle, static_cast<std::size_t>(piece.mark)});
        }
    } catch (const InputError& error) {
        pack_list(reply, std::string(*error.what() != 0 ? error.what() : "it holds no scene").substr(0, 600));
    }
    return reply;
}

} // namespace

Model read_isolated(const std::string& name, const std::function<Model()>& read) {
    const std::optional<std::string> reply =
        run_isolated([&] { return packed_model(read); }, reading_seconds, reading_memory);
    if (!reply)
        throw InputError(name + ": cannot read the model: it is damaged, or far too large. Export it again");

    std::string_view rest = *reply;
    std::string complaint;
    unpack_list(rest, complaint);
    if (!complaint.empty())
        throw InputError(name + ": cannot read the model: " + printable(trimmed(complaint)));
    Model model;
    unpack_list(rest, model.mesh.vertices);
    unpack_list(rest, model.mesh.triangles);
    for (std::vector<std::size_t> numbers; !rest.empty();) {
        Model::Piece& piece = model.pieces.emplace_back();
        unpack_list(rest, piece.name);
        unpack_list(rest, numbers);
        piece.first_triangle = numbers.at(0);
        piece.mark = static_cast<CollisionMark>(numbers.at(1));
    }
    return model;
}

} // namespace pushback
