#pragma once

#include "app/editor/editor.hpp"

namespace pushback {

/// What the suggested name of an export begins with.
std::string export_stem(const Editor& editor);

void add_project_export(Registry& registry);

} // namespace pushback
