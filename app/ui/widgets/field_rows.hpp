// Widgets for any described struct. They only read it, and hand back the change that the user made, so that
// the scene is copied only when there is one, and one change can be applied to a whole selection.
#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// Given the struct that the rows showed, or another of its type. Empty for no change.
using FieldEdit = std::function<void(void* owner)>;

/// Marks the values that stand in place of ones from elsewhere, and gives each a button that takes it back.
struct Overrides {
    std::function<bool(const Field&)> marked;
    std::function<void(const Field&)> revert;
};

/// `skip` leaves fields out, here and in the records inside.
FieldEdit edit_record(const Editor& editor, const Record& record, const void* owner,
                      const std::function<bool(const Field&)>& skip = {}, const Overrides& overrides = {});

/// One value of a field that is not a record, filling the next item's width. The change is given the value.
FieldEdit edit_value(const Editor& editor, const Field& field, const void* value);

} // namespace pushback
