#include "core/scene/fields/items.hpp"

#include "core/scene/fields/field_change.hpp"
#include "core/scene/parts/mesh_parts.hpp"
#include "core/text/files.hpp"
#include "core/text/json.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace pushback {
namespace {

using IdSet = std::unordered_set<std::string>;

void collect_item_lists(const Record& record, const std::string& prefix, std::ptrdiff_t offset,
                        std::vector<ItemList>& lists) {
    for (const Field& field : record.fields) {
        if (field.record == nullptr) continue;
        if (field.holder == Holder::list) lists.push_back({prefix + field.key, &field, offset});
        if (field.holder == Holder::single)
            collect_item_lists(*field.record, prefix + field.key + ".", offset + field.offset, lists);
    }
}

const ItemList& required_item_list(std::string_view key) {
    const ItemList* list = find_item_list(key);
    if (list == nullptr) throw std::invalid_argument("a scene has no list named " + std::string(key));
    return *list;
}

void* item_list_owner(Scene& scene, const ItemList& list) {
    return reinterpret_cast<char*>(&scene) + list.owner_offset;
}

/// Hands out ids that the scene does not have.
class IdMaker {
public:
    explicit IdMaker(const Scene& scene) {
        for (const ItemList& list : item_lists())
            if (const Field* id = list.record().id_field())
                for (std::size_t i = 0; i < list.size(scene); ++i)
                    taken_.insert(id->text(id->at(list.at(scene, i))));
    }

    std::string take(std::string_view wanted) {
        std::string id(wanted.empty() ? "item" : wanted);
        const std::size_t dash = id.find_last_not_of("0123456789");
        const bool numbered = dash != std::string::npos && dash + 1 < id.size() && id[dash] == '-';
        const std::string stem = numbered ? id.substr(0, dash) : id;
        while (!taken_.insert(id).second)
            id = stem + "-" + std::to_string(next_.try_emplace(stem, 2).first->second++);
        return id;
    }

private:
    IdSet taken_;
    std::unordered_map<std::string, int> next_;
};

/// Clears references to ids that are gone. True if the record is then of no use.
bool drop_references(const Record& record, void* owner, IdSet& gone) {
    bool useless = false;
    for (const Field& field : record.fields) {
        if (field.record == nullptr && field.use != FieldUse::reference) continue;
        for (std::size_t i = field.size(owner); i-- > 0;) {
            void* value = field.at(owner, i);
            if (field.record != nullptr ? !drop_references(*field.record, value, gone)
                                        : !gone.contains(field.text(value)))
                continue;
            if (field.holder != Holder::single) {
                if (const Field* id = field.record != nullptr ? field.record->id_field() : nullptr)
                    gone.insert(id->text(id->at(value)));
                field.erase(owner, i);
                continue;
            }
            if (field.record == nullptr) field.set_text(value, "");
            useless = useless || (field.applies(owner) && (field.needed || &record == &expectation_record()));
        }
    }
    return useless;
}

void replace_json_text(JsonValue& value, const std::string& from, const std::string& to) {
    if (value.type == JsonType::text && value.text == from) value.text = to;
    for (JsonValue& item : value.items)
        replace_json_text(item, from, to);
}

/// What is not JSON is left as it is.
std::string with_text_replaced(const std::string& json, const std::string& from, const std::string& to) {
    if (json.empty()) return json;
    try {
        JsonValue value = parse_json(json, "value");
        replace_json_text(value, from, to);
        return json_text(value);
    } catch (const InputError&) {
        return json;
    }
}

} // namespace

std::size_t ItemList::size(const Scene& scene) const {
    return field->size(reinterpret_cast<const char*>(&scene) + owner_offset);
}

void* ItemList::at(Scene& scene, std::size_t index) const {
    return field->at(item_list_owner(scene, *this), index);
}

const void* ItemList::at(const Scene& scene, std::size_t index) const {
    return field->at(reinterpret_cast<const char*>(&scene) + owner_offset, index);
}

std::span<const ItemList> item_lists() {
    static const std::vector<ItemList> lists = [] {
        std::vector<ItemList> found;
        collect_item_lists(scene_record(), "", 0, found);
        return found;
    }();
    return lists;
}

const ItemList* find_item_list(std::string_view key) {
    for (const ItemList& list : item_lists())
        if (list.key == key) return &list;
    return nullptr;
}

bool item_exists(const Scene& scene, const ItemRef& item) {
    const ItemList* list = find_item_list(item.list);
    return list != nullptr && item.index < list->size(scene);
}

const Record& item_record(const ItemRef& item) {
    return required_item_list(item.list).record();
}

void* item_data(Scene& scene, const ItemRef& item) {
    return required_item_list(item.list).at(scene, item.index);
}

const void* item_data(const Scene& scene, const ItemRef& item) {
    return required_item_list(item.list).at(scene, item.index);
}

const std::string& item_id(const Scene& scene, const ItemRef& item) {
    static const std::string none;
    const Field* id = item_record(item).id_field();
    return id != nullptr ? id->text(id->at(item_data(scene, item))) : none;
}

std::vector<ItemRef> all_items(const Scene& scene) {
    std::vector<ItemRef> items;
    for (const ItemList& list : item_lists())
        for (std::size_t i = 0; i < list.size(scene); ++i)
            items.push_back({list.key, i});
    return items;
}

std::optional<ItemRef> find_item(const Scene& scene, std::string_view id) {
    for (const ItemList& list : item_lists())
        if (const Field* field = list.record().id_field())
            for (std::size_t i = 0; i < list.size(scene); ++i)
                if (field->text(field->at(list.at(scene, i))) == id) return ItemRef{list.key, i};
    return std::nullopt;
}

std::string unused_id(const Scene& scene, std::string_view wanted) {
    return IdMaker(scene).take(wanted);
}

ItemRef add_item(Scene& scene, std::string_view list, std::string_view id) {
    const ItemList& target = required_item_list(list);
    std::string free_id = unused_id(scene, id);
    const std::size_t index = target.size(scene);
    void* item = target.field->insert(item_list_owner(scene, target), index);
    if (const Field* field = target.record().id_field()) field->set_text(field->at(item), std::move(free_id));
    return {target.key, index};
}

std::vector<ItemRef> copy_items(Scene& scene, const Scene& from, std::span<const ItemRef> items,
                                std::size_t times) {
    IdMaker ids(scene);
    std::vector<ItemRef> copies;
    for (std::size_t set = 0; set < times; ++set) {
        std::unordered_map<std::string, std::string> renamed;
        for (const ItemRef& item : items) {
            const ItemList& list = required_item_list(item.list);
            copies.push_back({list.key, list.size(scene)});
            void* copy = list.field->insert(item_list_owner(scene, list), list.size(scene));
            list.record().assign(list.at(from, item.index), copy);
            if (const Field* field = list.record().id_field()) {
                const std::string id = field->text(field->at(copy));
                field->set_text(field->at(copy), renamed[id] = ids.take(id));
            }
        }
        for (const ItemRef& copy : std::span(copies).last(items.size()))
            each_value(item_record(copy), item_data(scene, copy), [&](const Field& field, void* value) {
                if (field.use != FieldUse::reference || field.text(value).empty()) return;
                if (const auto found = renamed.find(field.text(value)); found != renamed.end())
                    field.set_text(value, found->second);
            });
    }
    if (&scene != &from) share_equal_meshes(scene);
    return copies;
}

void remove_items(Scene& scene, std::span<const ItemRef> items) {
    IdSet gone;
    for (const ItemList& list : item_lists()) {
        std::vector<bool> goes(list.size(scene));
        for (const ItemRef& item : items) {
            if (item.list != list.key || item.index >= goes.size()) continue;
            goes[item.index] = true;
            if (!item_id(scene, item).empty()) gone.insert(item_id(scene, item));
        }
        // One pass closes every gap. Erasing each item in its place would move the rest each time.
        std::size_t kept = 0;
        for (std::size_t i = 0; i < goes.size(); ++i)
            if (!goes[i] && kept++ != i) list.record().assign(list.at(scene, i), list.at(scene, kept - 1));
        for (std::size_t i = goes.size(); i-- > kept;)
            list.field->erase(item_list_owner(scene, list), i);
    }
    // An item that goes with another may be named in its turn.
    for (std::size_t known = 0; known != gone.size();) {
        known = gone.size();
        drop_references(scene_record(), &scene, gone);
    }
    std::erase_if(scene.expect,
                  [&](const Expectation& it) { return !it.source.empty() && gone.contains(it.source); });
}

bool rename_item(Scene& scene, const ItemRef& item, const std::string& id) {
    const Field* id_field = item_record(item).id_field();
    if (id_field == nullptr || id.empty()) return false;
    if (const auto holder = find_item(scene, id)) return *holder == item;
    void* held = id_field->at(item_data(scene, item));
    const std::string old = id_field->text(held);
    id_field->set_text(held, id);
    if (old.empty()) return true;
    rename_in_paths(scene, old, id);
    each_value(scene_record(), &scene, [&](const Field& field, void* value) {
        if (field.use == FieldUse::reference && field.text(value) == old) field.set_text(value, id);
    });
    for (Expectation& expectation : scene.expect) {
        if (expectation.source == old) expectation.source = id;
        expectation.equals = with_text_replaced(expectation.equals, old, id);
    }
    return true;
}

void each_value(const Record& record, void* owner, const std::function<void(const Field&, void*)>& visit) {
    for (const Field& field : record.fields) {
        if (!field.applies(owner)) continue;
        for (std::size_t i = 0; i < field.size(owner); ++i) {
            if (field.record != nullptr)
                each_value(*field.record, field.at(owner, i), visit);
            else
                visit(field, field.at(owner, i));
        }
    }
}

void rebase_files(Scene& scene, const std::filesystem::path& old_folder,
                  const std::filesystem::path& new_folder) {
    if (old_folder == new_folder) return;
    each_value(scene_record(), &scene, [&](const Field& field, void* value) {
        if (field.use == FieldUse::file && !field.text(value).empty())
            field.set_text(value, file_name_from(new_folder, named_file(old_folder, field.text(value))));
    });
}

} // namespace pushback
