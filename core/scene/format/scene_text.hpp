// Scenes and their parts as text, beyond what the public header offers.
#pragma once

#include "core/scene/fields/items.hpp"
#include "core/text/json_comments.hpp"

namespace pushback {

/// As parse_scene, but a named file that cannot be read is only a warning. What it would give is left empty,
/// and the scene keeps its name.
Scene parse_scene_leniently(std::string_view bytes, const std::filesystem::path& file,
                            std::vector<std::string>* warnings = nullptr);

/// The values in an edited copy of `original`, which lies in `folder`. No file that the copy names is opened:
/// its movers have the original's profiles. Nothing is checked between items. Throws InputError.
Scene parse_edited_copy(std::string_view bytes, const std::string& name, const Scene& original,
                        const std::filesystem::path& folder);

/// scene_text, with the comments of the scene's earlier text where they were.
CommentedText commented_scene_text(const Scene& scene, std::string_view old);
/// Throws InputError if the scene could not be opened again, so that it does not replace one that can.
void check_before_saving(const Scene& scene, const std::filesystem::path& file);

/// A scene file that holds only these items, for the clipboard.
std::string items_text(const Scene& scene, std::span<const ItemRef> items);
/// Adds the items of a scene's text to `scene`, as copy_items does. The text may refer to the scene's
/// items, and names files relative to `folder`. Throws InputError, and then changes nothing.
std::vector<ItemRef> paste_items(Scene& scene, std::string_view text, const std::filesystem::path& folder);

/// One described struct as JSON, with defaults left out.
std::string record_text(const Record& record, const void* owner);
/// Reads a JSON file that holds one described struct, such as a program's settings, over what `owner`
/// holds. Throws InputError.
void parse_record(std::string_view bytes, const std::filesystem::path& file, const Record& record,
                  void* owner);

/// The JSON Schema of scene files.
std::string scene_schema();

} // namespace pushback
