// The keys that say where a scene's objects came from.
#include "core/scene/import/import.hpp"
#include "core/scene/keys/feature_fields.hpp"

namespace pushback {
namespace {

bool imports_model(const ImportSource& source) {
    const LevelReader* reader = level_reader(source.file);
    return reader != nullptr && reader->of_models;
}

const Record& import_record() {
    static const Record record = describe<ImportSource>("Import", [](Fields& f, ImportSource& it) {
        ImportOptions& options = it.options;
        f.add("name", it.name, "Name", "What its objects know it by")
            .required()
            .shown_if(+[](const ImportSource&) { return false; });
        f.add("file", it.file, "File", "The level that Import again reads, relative to the scene")
            .file()
            .required();
        f.add("scale", options.scale, "Scale", "Metres in one unit of the file").positive();
        f.choice("up", options.up, {"y", "z", "x"}, "Up axis", "The file's axis that points up")
            .shown_if(imports_model);
        f.add("hulls", options.hulls, "Hulls", "One convex hull for each part").shown_if(imports_model);
        f.add("embed", options.embed, "Embed", "A mesh copied into the scene").shown_if(imports_model);
        f.add("ignore_names", options.ignore_names, "Ignore names",
              "Every part collides, even if names such as -col or UCX_ mark what collides")
            .shown_if(imports_model);
        f.add("leave_out", options.leave_out, "Leave out",
              "Names of parts that do not collide. * stands for any text, and a ! in front puts parts back");
        f.choice("parts", options.parts, {"auto", "one", "each"}, "Objects",
                 "One object for the model, or one for each part. Auto takes each if it has colliders or "
                 "many copies")
            .shown_if(imports_model);
    });
    return record;
}

} // namespace

void add_import_fields(Fields& f, Scene& scene) {
    f.add("imports", scene.imports, import_record(), "Imports", "The files that objects were imported from")
        .count(0, 10000);
}

} // namespace pushback
