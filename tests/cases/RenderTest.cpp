// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/CaseFolder.hpp"

#include <sstream>

using namespace meltTrack;

namespace
{

// A box of pixels, from the top left, and how many in it are of the kind that was sought.
struct Patch
{
    int left = 0, top = 0, right = 0, bottom = 0;
    int count = 0;

    double width() const { return right - left; }
    double height() const { return bottom - top; }
    double middle() const { return (left + right) / 2.0; }
};

bool isMolten(int red, int green, int blue)
{
    return red > 120 && 4 * green < red && 4 * blue < red;
}

// Captions, scales and the background are grey.
bool isMetal(int red, int green, int blue)
{
    return std::max({red, green, blue}) - std::min({red, green, blue}) > 40;
}

class Picture
{
public:
    explicit Picture(std::istream& ppm)
    {
        std::string ignored;
        ppm >> ignored >> width_ >> height_ >> ignored;
        ppm.get();
        bytes_.resize(3UL * width_ * height_);
        ppm.read(bytes_.data(), std::ssize(bytes_));
    }

    // The edges are shares of the picture's width and height.
    Patch region(double left, double top, double right, double bottom) const
    {
        const auto at = [](double share, int size) { return static_cast<int>(share * size); };
        return {at(left, width_), at(top, height_), at(right, width_), at(bottom, height_)};
    }

    Patch find(bool (*isSought)(int, int, int), const Patch& within) const
    {
        Patch found{width_, height_, 0, 0};
        for (int y = within.top; y < within.bottom; ++y)
        {
            for (int x = within.left; x < within.right; ++x)
            {
                const auto value = [&](int channel)
                { return static_cast<unsigned char>(bytes_.at(3 * (y * width_ + x) + channel)); };
                if (isSought(value(0), value(1), value(2)))
                {
                    found = {std::min(found.left, x), std::min(found.top, y),
                             std::max(found.right, x + 1), y + 1, found.count + 1};
                }
            }
        }
        return found;
    }

private:
    int width_ = 0, height_ = 0;
    std::string bytes_;
};

// The frames of one of meltRender's files, decoded by ParaView's own Python.
std::vector<Picture> framesOf(const CaseFolder& folder, const std::string& name)
{
    folder.write("decode.py", R"(import sys
from PIL import Image, ImageSequence
with open("frames.ppm", "wb") as frames:
    for frame in ImageSequence.Iterator(Image.open(sys.argv[1])):
        frame.convert("RGB").save(frames, "PPM")
)");
    folder.mustRun("PATH=$PATH:$MELTTRACK_DIR/.env-paraview/bin pvpython decode.py "
                   "postProcessing/pictures/" +
                   name);
    std::istringstream ppm(folder.read("frames.ppm"));
    std::vector<Picture> frames;
    while (ppm.peek() == 'P')
    {
        frames.emplace_back(ppm);
    }
    return frames;
}

constexpr const char* render = "env -u DISPLAY meltRender ";

} // namespace

TEST(Render, RefusesABadCommandLine)
{
    const SmallTrack track;
    track.expectRefusal("meltRender trak", "trak is no option and no view");
    track.expectRefusal("meltRender -time", "-time needs a value");
    track.expectRefusal("meltRender -case system", "system is no case");
}

TEST(FullRender, TheTrackShowsTheMeasuredPoolMirroredAndNoEmptyCells)
{
    const CaseFolder track("ded/singleTrack");
    track.mustRun(std::string("blockMesh && meltTrackFoam && ") + render + "-stills");
    const Picture still = framesOf(track, "track.png").at(0);
    EXPECT_GT(still.find(isMolten, still.region(0, 0, 0.55, 0.8)).count, 500);

    const double beadWidth = 3e-3;
    const double beadHeight = 0.5e-3;
    const std::vector<double> pool = track.lastPool();
    const Patch along = still.find(isMolten, still.region(0.552, 0, 1, 0.5));
    EXPECT_NEAR(along.width() / along.height() * (pool[3] + beadHeight) / pool[1], 1, 0.1);

    const Patch panel = still.region(0.552, 0.5, 1, 1);
    const Patch across = still.find(isMolten, panel);
    EXPECT_NEAR(across.middle(), panel.middle(), 3);
    EXPECT_NEAR(across.width() / across.height() * (pool[3] + beadHeight) / beadWidth, 1, 0.1);

    // The mesh goes on above and beside the bead.
    const Patch bead = still.find(isMetal, {panel.left, panel.top, panel.right, across.top + 5});
    EXPECT_NEAR(bead.top, across.top, 2);
    EXPECT_NEAR(bead.width(), across.width(), 4);
}

TEST(FullRender, TheKeyholeViewShowsAHollowInTheFusionZone)
{
    const CaseFolder track("lpbf/aa2024Flow");
    track.set(propertiesFile, "power", "300");
    track.set(propertiesFile, "speed", "0.6");
    track.set(controlDict, "endTime", "3e-4");
    track.mustRun(std::string("blockMesh && meltFlowFoam && ") + render + "-stills keyhole");
    const Picture still = framesOf(track, "keyhole.png").at(0);
    const Patch panel = still.region(0.502, 0, 1, 1);
    const Patch plate = still.find(isMetal, panel);
    const Patch fused = still.find(isMolten, panel);

    // The plate is 1 mm long, and 0.35 mm thick.
    const double pixel = 1e-3 / plate.width();
    EXPECT_NEAR(0.35e-3 - (plate.bottom - fused.bottom) * pixel, track.lastPool()[3], 25e-6);
    const int row = plate.bottom - static_cast<int>(0.28e-3 / pixel);
    const Patch line{plate.left + 2, row, plate.right - 2, row + 1};
    EXPECT_GT((line.width() - still.find(isMetal, line).count) * pixel, 20e-6);
}

TEST(FullRender, TheNetworksPanelShowsItsOwnField)
{
    const SmallTrack track;
    track.expectRefusal(render, "has no results");
    track.set(controlDict, "writeInterval", "0.3");
    track.set(propertiesFile, "power", "2500");
    track.mustRun("blockMesh && meltTrackFoam");
    track.expectRefusal(std::string(render) + "network", "needs the field Tpinn");

    // A network that lags behind the solver.
    track.mustRun(std::string("sed 's/object  *T;/object Tpinn;/' 0.3/T >0.6/Tpinn && ") + render +
                  "network");
    const Picture still = framesOf(track, "network.png").at(0);
    const Patch second = still.region(1.0 / 3, 0, 2.0 / 3, 0.8);
    const Patch solver = still.find(isMolten, still.region(0, 0, 1.0 / 3, 0.8));
    const Patch network = still.find(isMolten, second);
    EXPECT_GT(solver.count, 200);
    EXPECT_GT(network.count, 200);
    EXPECT_LT(network.middle() - second.left, solver.middle() - 20);
}

TEST(FullRender, TheWallGrowsWithItsFusionZone)
{
    const SmallWall wall;
    wall.mustRun(std::string("meltTrackFoam && ") + render + "wall");
    const std::vector<Picture> frames = framesOf(wall, "wall.gif");
    ASSERT_EQ(frames.size(), 4);
    const Patch section = frames[0].region(0.74, 0, 1, 1);
    const Patch first = frames.front().find(isMolten, section);
    const Patch last = frames.back().find(isMolten, section);
    EXPECT_GT(last.count, 1.5 * first.count);
    EXPECT_NEAR(last.middle(), section.middle(), 3);
    EXPECT_LT(frames.back().find(isMetal, section).top,
              frames.front().find(isMetal, section).top - 10);
}
