// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/BoostedTrees.hpp"

#include "fit/Random.hpp"
#include "sizeModels/Scale.hpp"

#include <algorithm>

namespace meltTrack
{

namespace
{

constexpr int treeCount = 120;
constexpr std::size_t leafCount = 8;
constexpr std::size_t mostCuts = 31;
constexpr double shrinkage = 0.08;
constexpr double shareOfRows = 0.7;

// Node 1 is the root, and node n leads to 2n and, above its threshold, 2n + 1. A branch holds its
// input and threshold, and a leaf its value.
struct Node
{
    std::size_t input = 0;
    double value = 0;
};
using Tree = std::array<Node, 2 * leafCount>;

double valueOf(const Tree& tree, const std::vector<double>& x)
{
    std::size_t node = 1;
    for (std::size_t width = 1; width < leafCount; width *= 2)
    {
        node = 2 * node + static_cast<std::size_t>(x[tree[node].input] > tree[node].value);
    }
    return tree[node].value;
}

class BoostedTrees : public Regressor
{
public:
    explicit BoostedTrees(std::vector<Tree> trees) : trees_(std::move(trees)) {}

    Estimates at(const Matrix& x, bool /*withVariances*/) const override
    {
        std::vector<double> sums(x.size());
        for (const Tree& tree : trees_)
        {
            for (std::size_t row = 0; row < x.size(); ++row)
            {
                sums[row] += valueOf(tree, x[row]);
            }
        }
        return {sums};
    }

    void store(const Record& record) const override
    {
        Matrix rows(trees_.size());
        for (std::size_t i = 0; i < rows.size(); ++i)
        {
            for (const Node& node : trees_[i])
            {
                rows[i].insert(rows[i].end(), {static_cast<double>(node.input), node.value});
            }
        }
        record.set("type", "trees");
        record.set("nodes", rows);
    }

private:
    std::vector<Tree> trees_;
};

// An input's thresholds, and how many of them lie below each row.
struct Bins
{
    explicit Bins(const std::vector<double>& values) : ofRow(values.size())
    {
        std::vector<double> levels = values;
        std::ranges::sort(levels);
        levels.erase(std::ranges::unique(levels).begin(), levels.end());
        cuts.resize(std::min(mostCuts, levels.size() - 1));
        for (std::size_t cut = 0; cut < cuts.size(); ++cut)
        {
            const std::size_t above = (cut + 1) * levels.size() / (cuts.size() + 1);
            cuts[cut] = (levels[above - 1] + levels[above]) / 2;
        }
        std::ranges::transform(values, ofRow.begin(), [&](double value)
                               { return std::ranges::lower_bound(cuts, value) - cuts.begin(); });
    }

    std::vector<double> cuts;
    RowNumbers ofRow;
};

// The 1 in each denominator holds back leaves with few rows.
void grow(Tree& tree, std::size_t node, std::span<std::size_t> rows, const Samples& left,
          const std::vector<Bins>& inputs)
{
    double total = 0;
    for (const std::size_t row : rows)
    {
        total += left.y[row];
    }
    const auto count = static_cast<double>(rows.size());
    if (node >= leafCount)
    {
        tree[node].value = shrinkage * total / (count + 1);
        return;
    }
    tree[node].value = std::numeric_limits<float>::max();
    double bestGain = total * total / (count + 1);
    for (std::size_t input = 0; input < inputs.size(); ++input)
    {
        std::array<double, mostCuts + 1> sums{};
        std::array<double, mostCuts + 1> counts{};
        for (const std::size_t row : rows)
        {
            sums[inputs[input].ofRow[row]] += left.y[row];
            ++counts[inputs[input].ofRow[row]];
        }
        for (std::size_t cut = 0; cut < inputs[input].cuts.size(); ++cut)
        {
            const double rest = total - sums[cut];
            const double gain =
                sums[cut] * sums[cut] / (counts[cut] + 1) + rest * rest / (count - counts[cut] + 1);
            if (gain > bestGain)
            {
                bestGain = gain;
                tree[node] = {input, inputs[input].cuts[cut]};
            }
            sums[cut + 1] += sums[cut];
            counts[cut + 1] += counts[cut];
        }
    }
    const std::size_t above =
        std::ranges::stable_partition(rows, [&](std::size_t row)
                                      { return left.x[row][tree[node].input] <= tree[node].value; })
            .size();
    grow(tree, 2 * node, rows.first(rows.size() - above), left, inputs);
    grow(tree, 2 * node + 1, rows.last(above), left, inputs);
}

SharedRegressor boost(Samples left, std::uint64_t seed)
{
    const double mean = meanOf(left.y);
    left.y = residualsOf(left.y, std::vector(left.y.size(), mean));
    std::vector<Bins> inputs;
    inputs.reserve(left.inputCount());
    for (std::size_t input = 0; input < left.inputCount(); ++input)
    {
        inputs.emplace_back(columnOf(left.x, input));
    }
    Random random(seed);
    std::vector<Tree> trees(treeCount);
    for (Tree& tree : trees)
    {
        RowNumbers rows =
            rowsWhere(left.y.size(), [&](std::size_t) { return random.uniform() < shareOfRows; });
        grow(tree, 1, rows, left, inputs);
        for (std::size_t row = 0; row < left.y.size(); ++row)
        {
            left.y[row] -= valueOf(tree, left.x[row]);
        }
    }
    for (Node& leaf : std::span(trees.front()).last(leafCount))
    {
        leaf.value += mean;
    }
    return std::make_shared<BoostedTrees>(std::move(trees));
}

} // namespace

Learned learnBoostedTrees(const Samples& samples, std::uint64_t seed)
{
    return {boost(samples, seed), learnByFolds(samples, seed, boost).heldOut};
}

SharedRegressor readBoostedTrees(const Entries& stored, std::size_t inputs)
{
    std::vector<Tree> trees;
    for (const std::vector<double>& row : storedRows(stored, "nodes", 4 * leafCount))
    {
        Tree& tree = trees.emplace_back();
        for (std::size_t node = 0; node < tree.size(); ++node)
        {
            if (row[2 * node] < 0 || row[2 * node] >= static_cast<double>(inputs))
            {
                stored.reject("nodes", "are damaged: one asks for an input that the model lacks");
            }
            tree[node] = {static_cast<std::size_t>(row[2 * node]), row[2 * node + 1]};
        }
    }
    return std::make_shared<BoostedTrees>(std::move(trees));
}

} // namespace meltTrack
