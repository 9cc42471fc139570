#include "app/diagram/export/gif.hpp"

#include <gif_lib.h>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <stdexcept>
#include <unordered_map>

namespace pushback {
namespace {

/// The last entry of the palette means "as in the picture before".
constexpr int unchanged_entry = 255;

glm::dvec3 gif_channels(std::uint32_t pixel) {
    return {pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255};
}

/// One palette for the whole animation, so that nothing flickers. Each entry is in turn the colour that is
/// served worst, which keeps flat colours exact and gives thin arrows their due.
class GifPalette {
public:
    explicit GifPalette(const std::map<std::uint32_t, double>& counts) {
        struct Want {
            glm::dvec3 color;
            double weight;
            double error = 1e6;
        };
        std::vector<Want> wants;
        wants.reserve(counts.size());
        for (const auto& [pixel, count] : counts)
            wants.push_back({gif_channels(pixel), std::pow(count, 0.6)});
        while (entries_.size() < unchanged_entry) {
            entries_.push_back(
                std::ranges::max_element(wants, {}, [](const Want& w) { return w.error * w.weight; })->color);
            for (Want& want : wants)
                want.error = std::min(want.error, error(want.color, entries_.back()));
        }
    }

    std::array<GifColorType, 256> table() const {
        std::array<GifColorType, 256> colors{};
        for (std::size_t i = 0; i < entries_.size(); ++i)
            colors[i] = {static_cast<GifByteType>(entries_[i].x), static_cast<GifByteType>(entries_[i].y),
                         static_cast<GifByteType>(entries_[i].z)};
        return colors;
    }

    GifByteType entry_for(std::uint32_t pixel) {
        const auto [found, fresh] = known_.try_emplace(pixel);
        if (fresh) {
            const glm::dvec3 color = gif_channels(pixel);
            const auto nearest =
                std::ranges::min_element(entries_, {}, [&](const glm::dvec3& e) { return error(color, e); });
            found->second = static_cast<GifByteType>(nearest - entries_.begin());
        }
        return found->second;
    }

private:
    static double error(const glm::dvec3& a, const glm::dvec3& b) { return glm::dot(a - b, a - b); }

    std::vector<glm::dvec3> entries_;
    std::unordered_map<std::uint32_t, GifByteType> known_;
};

void require_gif(bool done) {
    if (!done) throw std::runtime_error("the GIF could not be encoded");
}

int append_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

void put_gif_header(GifFileType* gif, const Image& first, const GifPalette& palette) {
    std::array<GifColorType, 256> colors = palette.table();
    const ColorMapObject map{256, 8, false, colors.data()};
    EGifSetGifVersion(gif, true);
    require_gif(EGifPutScreenDesc(gif, first.width, first.height, 8, 0, &map) == GIF_OK);
    constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
    EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif, 3, loop_for_ever.data());
    EGifPutExtensionTrailer(gif);
}

void put_gif_picture(GifFileType* gif, const Image& image, const Image& before, int hundredths,
                     GifPalette& palette) {
    require_gif(image.width == gif->SWidth && image.height == gif->SHeight);
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths, unchanged_entry};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, extension.data());
    require_gif(EGifPutImageDesc(gif, 0, 0, image.width, image.height, false, nullptr) == GIF_OK);
    std::vector<GifByteType> row(image.width);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            row[x] = before.width > 0 && before.at(x, y) == image.at(x, y)
                         ? unchanged_entry
                         : palette.entry_for(image.at(x, y));
        require_gif(EGifPutLine(gif, row.data(), image.width) == GIF_OK);
    }
}

} // namespace

std::string encode_gif(const std::vector<int>& hundredths, const std::function<Image(std::size_t)>& picture) {
    require_gif(!hundredths.empty());
    std::map<std::uint32_t, double> counts;
    for (std::size_t i = 0; i < hundredths.size(); i += 1 + hundredths.size() / 10) {
        const Image sample = picture(i);
        auto last = counts.end();
        for (const std::uint32_t pixel : sample.pixels) {
            if (last == counts.end() || last->first != pixel) last = counts.try_emplace(pixel).first;
            ++last->second;
        }
    }
    require_gif(!counts.empty());
    GifPalette palette(counts);

    std::string bytes;
    const auto close = [](GifFileType* open) { EGifCloseFile(open, nullptr); };
    std::unique_ptr<GifFileType, decltype(close)> gif(EGifOpen(&bytes, append_gif_bytes, nullptr));
    require_gif(gif != nullptr);
    Image before;
    for (std::size_t i = 0; i < hundredths.size(); ++i) {
        Image image = picture(i);
        if (i == 0) put_gif_header(gif.get(), image, palette);
        put_gif_picture(gif.get(), image, before, hundredths[i], palette);
        before = std::move(image);
    }
    gif.reset();
    return bytes;
}

} // namespace pushback
