// A panel of sums or code, which scrolls sooner than shrink its type.
#pragma once

#include "app/features/lessons/page_content.hpp"
#include "app/ui/widgets/ui_context.hpp"

namespace pushback {

class ExcerptBox {
public:
    /// `type_size` is in pixels, and `scroll` in rows. A new excerpt is scrolled to its focus.
    void draw(const std::string& name, const Excerpt& excerpt, ImVec2 at, ImVec2 size, float type_size,
              int scroll);

private:
    Excerpt excerpt_;
    Excerpt rows_;
    Vec3 set_for_{0}; ///< the width, the height and the type's size
};

} // namespace pushback
