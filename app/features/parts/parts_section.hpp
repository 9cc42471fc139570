#pragma once

#include "app/editor/parts/part_editing.hpp"

namespace pushback {

/// The inspector's list of a mesh's parts.
class PartsSection {
public:
    void operator()(Editor& editor, const ItemRef& item);

private:
    /// Finds the parts to list, if the mesh or the search has changed.
    void search(const Object& object);
    /// Returns the part whose box was clicked.
    std::optional<std::size_t> draw_rows(Editor& editor, std::size_t object);

    std::string typed_;
    std::string searched_;
    std::weak_ptr<const TriangleMesh> mesh_;
    std::vector<std::string> patterns_;
    std::vector<std::size_t> listed_;
    std::size_t left_out_ = 0;
    std::vector<std::string> warnings_;
    std::optional<PartRef> scrolled_to_;
};

} // namespace pushback
