#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

void add_project_export(Registry& registry);

} // namespace pushback
