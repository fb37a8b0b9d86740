// SPDX-License-Identifier: GPL-3.0-or-later
#include "scans/Stl.hpp"

#include "io/Error.hpp"

#include <Eigen/Geometry>
#include <boost/algorithm/string/predicate.hpp>

#include <bit>
#include <charconv>
#include <cstring>

namespace meltTrack
{

namespace
{

constexpr std::uintmax_t largestFileInMegabytes = 1500;
constexpr std::size_t headerBytes = 84;
constexpr std::size_t recordBytes = 50;
constexpr std::size_t normalBytes = 12;

static_assert(std::endian::native == std::endian::little, "binary STL is little-endian");

bool isFinite(const Triangle& triangle)
{
    return std::ranges::all_of(triangle, [](const auto& corner)
                               { return std::isfinite(corner[0] + corner[1] + corner[2]); });
}

std::vector<Triangle> readBinary(std::string_view bytes)
{
    if (bytes.size() < headerBytes)
    {
        fail("is truncated, or no STL: it has {} bytes, and a binary STL's header takes {}",
             bytes.size(), headerBytes);
    }
    std::uint32_t count = 0;
    std::memcpy(&count, bytes.data() + headerBytes - sizeof count, sizeof count);
    const std::size_t room = (bytes.size() - headerBytes) / recordBytes;
    if (count != room)
    {
        fail("its header counts {} triangles, but its {} bytes hold {}: the file is {}", count,
             bytes.size(), room, count > room ? "truncated, or the count is wrong" : "damaged");
    }
    std::vector<Triangle> triangles(count);
    for (std::size_t i = 0; i < count; ++i)
    {
        std::memcpy(triangles[i].data(), bytes.data() + headerBytes + i * recordBytes + normalBytes,
                    sizeof(Triangle));
        if (!isFinite(triangles[i]))
        {
            fail("triangle {} has a corner that is not a finite number", i + 1);
        }
    }
    return triangles;
}

class AsciiReader
{
public:
    explicit AsciiReader(std::string_view text) : text_(text) {}

    std::vector<Triangle> triangles()
    {
        std::vector<Triangle> found;
        while (!nextWord().empty())
        {
            check("solid");
            skipLine();
            while (!is(nextWord(), "endsolid"))
            {
                found.push_back(facet());
            }
            skipLine();
        }
        return found;
    }

private:
    static bool is(std::string_view word, std::string_view wanted)
    {
        return word == wanted || boost::iequals(word, wanted);
    }

    std::string_view nextWord()
    {
        const auto isBlank = [&] { return static_cast<unsigned char>(text_[at_]) <= ' '; };
        while (at_ < text_.size() && isBlank())
        {
            ++at_;
        }
        const std::size_t start = at_;
        while (at_ < text_.size() && !isBlank())
        {
            ++at_;
        }
        return word_ = text_.substr(start, at_ - start);
    }

    void skipLine() { at_ = std::min(text_.find_first_of("\r\n", at_), text_.size()); }

    [[noreturn]] void reject(std::string_view wanted) const
    {
        const auto line = std::ranges::count(text_.substr(0, at_), '\n') + 1;
        if (at_ == text_.size())
        {
            fail("is truncated: it ends at line {}, before `endsolid`", line);
        }
        fail("line {}: expected {}, but found {:?}", line, wanted, word_.substr(0, 40));
    }

    void check(std::string_view keyword) const
    {
        if (!is(word_, keyword))
        {
            reject(keyword);
        }
    }

    void expect(std::string_view keyword)
    {
        nextWord();
        check(keyword);
    }

    float number()
    {
        std::string_view word = nextWord();
        word.remove_prefix(word.starts_with('+') ? 1 : 0);
        double value = NAN;
        const char* end = std::from_chars(word.begin(), word.end(), value).ptr;
        if (end != word.end() || !std::isfinite(static_cast<float>(value)))
        {
            reject("a finite number with a decimal point");
        }
        return static_cast<float>(value);
    }

    Triangle facet()
    {
        check("facet");
        // The normal is not used, and some programs leave it out or write it as NaN.
        for (int skipped = 0; !is(nextWord(), "outer") && skipped < 4; ++skipped)
        {
        }
        check("outer");
        expect("loop");
        Triangle triangle;
        for (auto& corner : triangle)
        {
            expect("vertex");
            corner = {number(), number(), number()};
        }
        expect("endloop");
        expect("endfacet");
        return triangle;
    }

    std::string_view text_;
    std::string_view word_;
    std::size_t at_ = 0;
};

// A binary header may start with "solid" too, but text holds no zero bytes, while the count of any
// binary file below 16 million triangles does.
bool isAscii(std::string_view bytes)
{
    const std::size_t start = std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size());
    return boost::istarts_with(bytes.substr(start, 5), "solid") &&
           bytes.substr(0, 1000).find('\0') == std::string_view::npos;
}

Eigen::Vector3d asVector(const std::array<float, 3>& corner)
{
    return {corner[0], corner[1], corner[2]};
}

Cloud cornerPoints(const std::vector<Triangle>& triangles)
{
    Random random(1);
    Cloud cloud;
    for (const Triangle& triangle : triangles)
    {
        for (const auto& corner : triangle)
        {
            if (random.below(3 * triangles.size()) < mostScanPoints)
            {
                cloud.push_back({corner[0], corner[1], corner[2]});
            }
        }
    }
    return cloud;
}

} // namespace

std::vector<Triangle> readStl(const Path& file)
{
    const std::string bytes = readText(file, largestFileInMegabytes);
    std::vector<Triangle> triangles =
        inContext(file.string(), [&]
                  { return isAscii(bytes) ? AsciiReader(bytes).triangles() : readBinary(bytes); });
    if (triangles.empty())
    {
        fail("{}: holds no triangles", file.string());
    }
    return triangles;
}

Cloud surfacePoints(const std::vector<Triangle>& triangles, bool withSlivers)
{
    Eigen::AlignedBox3d bounds;
    double totalArea = 0;
    const auto sidesOf = [](const Triangle& t) -> std::array<Eigen::Vector3d, 2>
    { return {asVector(t[1]) - asVector(t[0]), asVector(t[2]) - asVector(t[0])}; };
    for (const Triangle& triangle : triangles)
    {
        const auto [first, second] = sidesOf(triangle);
        totalArea += first.cross(second).norm();
        bounds.extend(asVector(triangle[0])).extend(asVector(triangle[1]));
    }
    Random random(1);
    Cloud cloud = cornerPoints(triangles);
    const double longSide = bounds.diagonal().norm() / 12;
    for (const Triangle& triangle : triangles)
    {
        const auto [first, second] = sidesOf(triangle);
        const double side = std::max(first.norm(), second.norm());
        const bool isSliver = first.cross(second).norm() < side * side / 5;
        if (side <= longSide || (isSliver && !withSlivers) || totalArea == 0)
        {
            continue;
        }
        const double share = first.cross(second).norm() / totalArea;
        for (int left = static_cast<int>(share * mostScanPoints + random.uniform()); left > 0;
             --left)
        {
            const double reach = std::sqrt(random.uniform());
            const double blend = random.uniform();
            const Eigen::Vector3d point =
                asVector(triangle[0]) + reach * (blend * first + (1 - blend) * second);
            cloud.push_back({point.x(), point.y(), point.z()});
        }
    }
    return cloud;
}

} // namespace meltTrack
