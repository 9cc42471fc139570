// Writes described structs as JSON.
#pragma once

#include "core/scene/fields/fields.hpp"
#include "core/text/json_writer.hpp"

namespace pushback {

/// What a field holds, without its key. A record's members that equal those in `defaults` are left out.
void write_field_json(JsonWriter& json, const Field& field, const void* owner, const void* defaults);

} // namespace pushback
