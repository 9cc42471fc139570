// Boxes that are added one by one and move about, in a few trees.
#pragma once

#include "core/world/box_tree.hpp"

namespace pushback {

/// Items are numbered in the order that they are added. Each is filed with room to move in, so a search may
/// also find some that are only near.
class BoxForest {
public:
    /// A room also keeps up to `trail` metres of where its item has been. So what goes to and fro within that
    /// is soon never filed again.
    explicit BoxForest(double trail = 0) : trail_(trail) {}

    std::size_t size() const { return rooms_.size(); }
    /// Two forests of one stamp give the same answers.
    std::uint64_t stamp() const { return stamp_; }
    void add(const FloatBox& box);
    void update(std::uint32_t item, const FloatBox& box) {
        if (!rooms_[item].holds(box)) refile(item, box);
    }

    /// As BoxTree's.
    template <typename Found>
    void query(const FloatBox& region, const Found& found) const {
        for (const Span& span : spans_)
            span.tree.query(region, found);
        query_newest(region, found);
    }
    template <typename Found>
    void cast(const Aabb& box, const Vec3& move, const double& before, const Found& found) const {
        for (const Span& span : spans_)
            span.tree.cast(box, move, before, found);
        if (planted_ < rooms_.size()) query_newest(FloatBox(swept(box, move)), found);
    }

private:
    /// The items from `first` to the next span's. Each span is several times as long as the next.
    struct Span {
        std::uint32_t first = 0;
        BoxTree tree;
    };

    template <typename Found>
    void query_newest(const FloatBox& region, const Found& found) const {
        for (std::uint32_t item = planted_; item < rooms_.size(); ++item)
            if (rooms_[item].meets(region)) found(item);
    }
    void refile(std::uint32_t item, const FloatBox& box);
    /// Makes one tree of all the items from `first` on. No span may hold them yet.
    void plant(std::uint32_t first);

    double trail_;
    std::uint64_t stamp_ = 0;
    std::vector<FloatBox> rooms_;
    std::vector<Span> spans_;
    std::uint32_t planted_ = 0; ///< the items from here on are in no tree yet
    std::size_t refiled_ = 0;   ///< since all were last planted together
};

} // namespace pushback
