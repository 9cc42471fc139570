#include "app/diagram/export/gif.hpp"

#include "app/diagram/export/color_table.hpp"

#include <gif_lib.h>

#include <array>
#include <memory>
#include <stdexcept>

namespace pushback {
namespace {

/// The last entry of the palette means "as in the picture before".
constexpr int unchanged_entry = 255;

void require_gif(bool done) {
    if (!done) throw std::runtime_error("the GIF could not be encoded");
}

int append_gif_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
}

void put_gif_header(GifFileType* gif, const Image& first, const ColorTable& palette) {
    std::array<GifColorType, 256> colors{};
    for (std::size_t i = 0; const ColorTable::Entry& entry : palette.entries())
        colors.at(i++) = {entry[0], entry[1], entry[2]};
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
                     ColorTable& palette) {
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
    // One palette for the whole animation, so that nothing flickers.
    ColorCounts counts;
    for (std::size_t i = 0; i < hundredths.size(); i += 1 + hundredths.size() / 10)
        count_colors(picture(i), counts);
    require_gif(!counts.empty());
    ColorTable palette(counts, unchanged_entry);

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
