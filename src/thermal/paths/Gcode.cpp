// SPDX-License-Identifier: GPL-3.0-or-later
#include "io/Csv.hpp"
#include "io/Error.hpp"
#include "thermal/paths/ScanReaders.hpp"

#include <cctype>
#include <cmath>
#include <numbers>

namespace meltTrack
{

namespace
{

constexpr double mostChords = 2e6;

// One line: its G and M codes, and the value of each other letter.
struct Block
{
    const std::optional<double>& operator[](char letter) const { return values.at(letter - 'A'); }

    // The rest of the line is text for the machine's display.
    bool isMessage() const
    {
        return !mCodes.empty() && (mCodes.back() == 117 || mCodes.back() == 118);
    }

    // As in M203 X200, whose letters are settings and no move.
    bool isSetting() const
    {
        return gCodes.empty() && !mCodes.empty() && std::ranges::min(mCodes) >= 80;
    }

    std::vector<double> gCodes;
    std::vector<double> mCodes;
    std::array<std::optional<double>, 26> values;
};

// As the end of X1e-05, which a controller takes for X1 and an extruder's E-5.
bool isExponent(std::string_view rest)
{
    return rest.size() > 2 && (rest[0] == 'e' || rest[0] == 'E') &&
           (rest[1] == '-' || rest[1] == '+') &&
           !rest.substr(std::min(rest.find_first_not_of("0123456789", 2), rest.size()))
                .starts_with('.');
}

Block parseBlock(std::string_view line, const Scan& scan)
{
    Block block;
    while (!line.empty() && line[0] != ';' && line[0] != '*' && line[0] != '#' &&
           !block.isMessage())
    {
        const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(line[0])));
        if (letter == ' ' || letter == '\t' || letter == '%' || letter == '(')
        {
            line.remove_prefix(letter == '(' ? std::min(line.find(')'), line.size() - 1) + 1 : 1);
            continue;
        }
        const std::size_t first = std::min(line.find_first_not_of(" \t", 1), line.size());
        const std::size_t end =
            std::min(line.find_first_not_of("+-.0123456789", first), line.size());
        const std::optional<double> value = parseNumber(line.substr(first, end - first));
        if (letter < 'A' || letter > 'Z' || !value)
        {
            fail("{}: \"{:.20}\" is not a letter followed by a number", scan.where(), line);
        }
        if (letter == 'G' || letter == 'M')
        {
            (letter == 'G' ? block.gCodes : block.mCodes).push_back(*value);
        }
        else if (block[letter] || isExponent(line.substr(end)))
        {
            fail("{}: {} {}", scan.where(), letter,
                 block[letter] ? "stands twice"
                               : "has an exponent, which G-code lacks; write its digits out");
        }
        else
        {
            block.values.at(letter - 'A') = value;
        }
        line.remove_prefix(end);
    }
    return block;
}

// The state of a machine that follows RS-274 in the x-y plane.
class Machine
{
public:
    explicit Machine(const Entries& source)
        : source_(source),
          path_(source.section("path")),
          radius_(source.number("radius", Range::positive))
    {
        allowPathKeys(path_, {"file", "format", "rapidSpeed", "dwellUnit"});
        rapidSpeed_ = path_.numberOr("rapidSpeed", 0, Range::positive);
        scan_.readFrom(path_.word("file"));
    }

    Scan run()
    {
        forEachLine(path_.word("file"),
                    [&](std::string_view line, std::size_t number)
                    {
                        scan_.atLine(number);
                        return execute(parseBlock(line, scan_));
                    });
        return std::move(scan_);
    }

private:
    static bool has(const std::vector<double>& codes, double code)
    {
        return std::ranges::find(codes, code) != codes.end();
    }

    // False at the program's end.
    bool execute(const Block& block)
    {
        if (block.isSetting())
        {
            return true;
        }
        for (const double code : block.gCodes)
        {
            setMode(code);
        }
        const bool dwells = has(block.gCodes, 4);
        if (const std::optional<double> feed = block['F'])
        {
            feed_ = *feed * metresPerUnit_ / 60;
        }
        // Other M codes, such as a heater's, have an S of their own.
        const bool switchesOn = has(block.mCodes, 3) || has(block.mCodes, 4);
        if (block['S'] && !dwells && (block.mCodes.empty() || switchesOn))
        {
            watts_ = block['S'];
        }
        isOn_ = (isOn_ || switchesOn) && !has(block.mCodes, 5);

        if (dwells)
        {
            scan_.dwell(dwellTime(block), power());
        }
        else if (has(block.gCodes, 92))
        {
            setOrigin(block);
        }
        else if (block['X'] || block['Y'] || block['Z'] || block['I'] || block['J'])
        {
            move(block);
        }
        return !has(block.mCodes, 2) && !has(block.mCodes, 30);
    }

    void setMode(double code)
    {
        // These choose the x-y plane, or switch off what we lack anyway.
        const std::vector<double> harmless{4, 17, 40, 49, 54, 61, 64, 80, 92, 94};
        if (has({0, 1, 2, 3}, code))
        {
            motion_ = static_cast<int>(code);
        }
        else if (code == 20 || code == 21)
        {
            metresPerUnit_ = code == 20 ? 25.4e-3 : 1e-3;
        }
        else if (code == 90 || code == 91)
        {
            isRelative_ = code == 91;
        }
        else if (!has(harmless, code))
        {
            fail("{}: G{:g} is not supported", scan_.where(), code);
        }
    }

    double power()
    {
        if (!isOn_)
        {
            return 0;
        }
        if (!watts_)
        {
            watts_ = ratedPower(source_, Range::notNegative);
        }
        return *watts_;
    }

    double dwellTime(const Block& block) const
    {
        const std::optional<double> period = block['P'];
        if (!period)
        {
            if (const std::optional<double> seconds = block['S'])
            {
                return *seconds;
            }
            fail("{}: G4 needs P, or S in seconds", scan_.where());
        }
        if (!path_.has("dwellUnit"))
        {
            fail("{}: controllers differ on the unit of G4 P. Set the path's dwellUnit to 1 for "
                 "seconds, "
                 "or to 1e-3 for milliseconds",
                 scan_.where());
        }
        return *period * path_.number("dwellUnit", Range::positive);
    }

    void setOrigin(const Block& block)
    {
        for (int axis = 0; axis < 3; ++axis)
        {
            if (const std::optional<double> value = block["XYZ"[axis]])
            {
                origin_[axis] = scan_.position()[axis] - *value * metresPerUnit_;
            }
        }
    }

    void move(const Block& block)
    {
        Vec3 target = scan_.position();
        for (int axis = 0; axis < 3; ++axis)
        {
            if (const std::optional<double> value = block["XYZ"[axis]])
            {
                target[axis] =
                    (isRelative_ ? target[axis] : origin_[axis]) + *value * metresPerUnit_;
            }
        }
        if (motion_ == 0)
        {
            rapidSpeed_ > 0 ? scan_.lineTo(target, rapidSpeed_, 0) : scan_.jumpTo(target);
            return;
        }
        const double speed = feed_ ? *feed_ : source_.number("speed", Range::positive);
        motion_ == 1 ? scan_.lineTo(target, speed, power())
                     : arcTo(target, arcCentre(block, target), speed);
    }

    Vec3 arcCentre(const Block& block, const Vec3& target) const
    {
        const Vec3& from = scan_.position();
        const std::optional<double> given = block['R'];
        if (!given)
        {
            return {from[0] + block['I'].value_or(0) * metresPerUnit_,
                    from[1] + block['J'].value_or(0) * metresPerUnit_, 0};
        }
        const double radius = *given * metresPerUnit_;
        const double chord = std::hypot(target[0] - from[0], target[1] - from[1]);
        if (chord == 0 || chord > 2.01 * std::abs(radius))
        {
            fail("{}: no arc of radius R joins these two points", scan_.where());
        }
        // A negative R asks for the longer way round.
        const double toLeft = ((motion_ == 3) == (radius > 0) ? 1 : -1) *
                              std::sqrt(std::max(0.0, radius * radius / (chord * chord) - 0.25));
        const Vec3 middle = between(from, target, 0.5);
        return {middle[0] - toLeft * (target[1] - from[1]),
                middle[1] + toLeft * (target[0] - from[0]), 0};
    }

    void arcTo(const Vec3& target, const Vec3& centre, double speed)
    {
        using std::numbers::pi;
        const Vec3 from = scan_.position();
        const double radius = std::hypot(from[0] - centre[0], from[1] - centre[1]);
        const double endRadius = std::hypot(target[0] - centre[0], target[1] - centre[1]);
        if (!std::isnormal(radius) || !(std::abs(endRadius - radius) <= 0.01 * radius + 2e-6) ||
            speed <= 0)
        {
            fail("{}: an arc needs a speed, and I and J or R that put both its ends on one circle",
                 scan_.where());
        }
        const double first = std::atan2(from[1] - centre[1], from[0] - centre[0]);
        const double sense = motion_ == 3 ? 1 : -1;
        double turn = sense * (std::atan2(target[1] - centre[1], target[0] - centre[0]) - first);
        // An end on the negative x axis may lie at pi or at -pi.
        while (turn < 1e-9)
        {
            turn += 2 * pi;
        }

        // Chords that stay within a hundredth of the beam's radius, and take the arc's own time.
        const double longestTurn = std::clamp(std::sqrt(0.08 * radius_ / radius), 1e-4, pi / 8);
        const int chords = countChords(std::ceil(turn / longestTurn));
        const double duration = std::hypot(radius * turn, target[2] - from[2]) / speed / chords;
        const double watts = power();
        for (int i = 1; i <= chords; ++i)
        {
            const double angle = first + sense * turn * i / chords;
            const Vec3 point{centre[0] + radius * std::cos(angle),
                             centre[1] + radius * std::sin(angle),
                             std::lerp(from[2], target[2], 1.0 * i / chords)};
            scan_.travelTo(i == chords ? target : point, duration, watts, watts);
        }
    }

    int countChords(double chords)
    {
        chordCount_ += chords;
        if (chordCount_ > mostChords)
        {
            fail("{}: the arcs need more than the limit of {:.0f} chords", scan_.where(),
                 mostChords);
        }
        return static_cast<int>(chords);
    }

    Entries source_;
    Entries path_;
    double radius_;
    double rapidSpeed_ = 0; // 0 takes no time
    Scan scan_;
    double chordCount_ = 0;

    int motion_ = 0;
    double metresPerUnit_ = 1e-3;
    bool isRelative_ = false;
    bool isOn_ = false;
    Vec3 origin_{};
    std::optional<double> feed_; // m/s
    std::optional<double> watts_;
};

} // namespace

Scan readGcode(const Entries& source)
{
    return Machine(source).run();
}

} // namespace meltTrack
