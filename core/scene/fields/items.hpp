// The things in a scene's lists (objects, movers, probes, expectations...), whatever their type.
#pragma once

#include "core/scene/fields/fields.hpp"

namespace pushback {

struct ItemRef {
    std::string list; ///< the list's key, such as "objects"; dotted if it is inside a record
    std::size_t index = 0;

    auto operator<=>(const ItemRef&) const = default;
};

/// A list of records that is reached from the Scene through single records.
struct ItemList {
    std::string key;
    const Field* field = nullptr; ///< its label names the list, and its record describes an item
    std::ptrdiff_t owner_offset = 0;

    const Record& record() const { return *field->record; }
    std::size_t size(const Scene& scene) const;
    void* at(Scene& scene, std::size_t index) const;
    const void* at(const Scene& scene, std::size_t index) const;
};

/// In the order of the file. Some, such as "expect", hold items with no id.
std::span<const ItemList> item_lists();
const ItemList* find_item_list(std::string_view key);

bool item_exists(const Scene& scene, const ItemRef& item);
const Record& item_record(const ItemRef& item);
void* item_data(Scene& scene, const ItemRef& item);
const void* item_data(const Scene& scene, const ItemRef& item);
/// Empty for a kind of item that has none.
const std::string& item_id(const Scene& scene, const ItemRef& item);
std::vector<ItemRef> all_items(const Scene& scene);
std::optional<ItemRef> find_item(const Scene& scene, std::string_view id);

/// `wanted` if it is free, or else its stem with the next free number: "wall-2".
std::string unused_id(const Scene& scene, std::string_view wanted);
/// Appends a default item, with a free id made from `id` if its kind has one.
ItemRef add_item(Scene& scene, std::string_view list, std::string_view id);
/// Appends copies of items of `from`, which may be `scene` itself. Ids that are taken get new numbers, and
/// references within each of the `times` sets of copies follow.
std::vector<ItemRef> copy_items(Scene& scene, const Scene& from, std::span<const ItemRef> items,
                                std::size_t times = 1);
/// References to them are cleared, and expectations and other records that need them are removed too.
void remove_items(Scene& scene, std::span<const ItemRef> items);
/// References follow. False, with nothing changed, if the id is empty or taken.
bool rename_item(Scene& scene, const ItemRef& item, const std::string& id);

/// Calls `visit` for every value under a record that is not itself a record, in fields that apply.
void each_value(const Record& record, void* owner,
                const std::function<void(const Field&, void* value)>& visit);

/// Makes the scene's file names relative to another folder, as when it is saved elsewhere.
void rebase_files(Scene& scene, const std::filesystem::path& old_folder,
                  const std::filesystem::path& new_folder);

} // namespace pushback
