#include "core/scene/import/collision_names.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <cmath>

namespace pushback {
namespace {

constexpr std::size_t most_face_corners = 2000;

/// Only the first five say anything about solid faces.
constexpr std::string_view obj_statements[] = {
    "v",      "f",        "fo",       "o",    "g",          "vt",        "vn",     "vp",    "s",    "usemtl",
    "mtllib", "l",        "p",        "mg",   "usemap",     "maplib",    "cstype", "deg",   "bmat", "step",
    "curv",   "curv2",    "surf",     "parm", "trim",       "hole",      "scrv",   "sp",    "end",  "con",
    "bevel",  "c_interp", "d_interp", "lod",  "shadow_obj", "trace_obj", "ctech",  "stech", "vc"};

bool starts_obj_statement(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return std::ranges::count(obj_statements, lower_case(text.substr(0, text.find_first_of(" \t\n")))) > 0;
}

class ObjReader {
public:
    explicit ObjReader(std::string name) : name_(std::move(name)) {}

    Model read(std::string_view text) {
        while (!text.empty()) {
            words_.clear();
            while (take_line(text) && !text.empty()) {
            }
            if (!words_.empty()) read_statement();
        }
        for (const Face& face : faces_)
            add_face(face);
        return std::move(model_);
    }

private:
    /// Kept until the end, because a face may come before its vertices.
    struct Face {
        std::size_t line;
        std::size_t first_corner;
        std::size_t corners;
        std::size_t piece;
    };

    [[noreturn]] void fail(const std::string& message) const {
        throw InputError(name_ + ":" + std::to_string(line_) + ": " + message);
    }

    /// Adds a line's words. True if a backslash joins the next line to it.
    bool take_line(std::string_view& text) {
        ++line_;
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::string_view line = text.substr(0, end);
        text.remove_prefix(std::min(end + 1, text.size()));
        line = trimmed(line.substr(0, line.find_first_of("#\x1A")));
        // In Shift-JIS and Big5 a name may end in the byte of a backslash. A statement then follows it.
        const bool joined = line.ends_with('\\') && !starts_obj_statement(text);
        if (joined) line.remove_suffix(1);
        while (!(line = trimmed(line)).empty()) {
            words_.push_back(line.substr(0, line.find_first_of(" \t")));
            line.remove_prefix(words_.back().size());
        }
        return joined;
    }

    void read_statement() {
        const std::string keyword = lower_case(words_[0]);
        if (keyword == "v")
            read_vertex();
        else if (keyword == "f" || keyword == "fo")
            read_face();
        else if (keyword == "o" || keyword == "g")
            read_name(keyword == "o");
        else if (std::ranges::count(obj_statements, keyword) == 0)
            fail("expected an OBJ statement, such as v or f, found " + in_quotes(words_[0]) +
                 ". A comment starts with #");
    }

    void read_name(bool is_object) {
        std::string name;
        for (std::size_t i = 1; i < words_.size(); ++i)
            name.append(i > 1 ? " " : "").append(words_[i]);
        // The groups of a marked object are all one piece.
        if (!is_object && in_marked_object_) return;
        const CollisionMark mark = collision_mark(name);
        if (is_object) in_marked_object_ = mark != CollisionMark::none;
        if (is_object) object_ = name;
        std::string path = name == object_ ? name : path_below(object_, name);
        pieces_.push_back({.name = std::move(name), .mark = mark, .path = std::move(path)});
    }

    void read_vertex() {
        if (words_.size() < 4)
            fail("v needs 3 numbers with spaces between them, and has " + std::to_string(words_.size() - 1));
        Vec3& vertex = model_.mesh.vertices.emplace_back();
        for (int i = 0; i < 3; ++i) {
            // Exporters in some locales write decimal commas.
            const std::optional<double> number = parse_number(words_[i + 1], true);
            if (!number) fail("v: expected a number, found " + in_quotes(words_[i + 1]));
            vertex[i] = *number;
        }
    }

    void read_face() {
        if (words_.size() < 4)
            fail("f needs at least 3 corners, and has " + std::to_string(words_.size() - 1));
        if (words_.size() > most_face_corners + 1)
            fail("f is over the limit of " + std::to_string(most_face_corners) + " corners");
        faces_.push_back({line_, corners_.size(), words_.size() - 1, pieces_.size() - 1});
        const auto known = static_cast<double>(model_.mesh.vertices.size());
        for (std::size_t i = 1; i < words_.size(); ++i) {
            const double index = parse_number(words_[i].substr(0, words_[i].find('/'))).value_or(0);
            if (index == 0 || index != std::floor(index) || index < -known || index > 4e9)
                fail("f: expected the number of a vertex, counted from 1 or back from -1, found " +
                     in_quotes(words_[i]));
            corners_.push_back(static_cast<std::uint32_t>(index < 0 ? known + index : index - 1));
        }
    }

    void add_face(const Face& face) {
        line_ = face.line;
        TriangleMesh& mesh = model_.mesh;
        const std::span corners(corners_.data() + face.first_corner, face.corners);
        if (const std::size_t last = std::ranges::max(corners); last >= mesh.vertices.size())
            fail("f: vertex " + std::to_string(last + 1) + " is past the end: the file has " +
                 std::to_string(mesh.vertices.size()));
        if (&face == faces_.data() || face.piece != (&face - 1)->piece)
            model_.pieces.emplace_back(pieces_[face.piece]).first_triangle = mesh.triangles.size();
        add_polygon(mesh, {corners.begin(), corners.end()});
        if (mesh.triangles.size() > most_model_triangles) fail(over_triangle_limit());
    }

    std::string name_;
    std::size_t line_ = 0;
    std::vector<std::string_view> words_;
    std::vector<Model::Piece> pieces_{Model::Piece()}; ///< with or without faces
    std::string object_;                               ///< the name that the groups are under
    bool in_marked_object_ = false;
    std::vector<std::uint32_t> corners_;
    std::vector<Face> faces_;
    Model model_;
};

} // namespace

Model parse_obj(std::string_view text, const std::string& name) {
    return ObjReader(name).read(text);
}

} // namespace pushback
