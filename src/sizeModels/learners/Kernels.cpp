// SPDX-License-Identifier: GPL-3.0-or-later
#include "sizeModels/learners/Kernels.hpp"

#include <algorithm>
#include <cmath>

// Highway compiles this file once for each instruction set, and picks one at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sizeModels/learners/Kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace meltTrack::HWY_NAMESPACE
{
namespace
{

namespace hn = hwy::HWY_NAMESPACE;
using Index = std::ptrdiff_t;

// One vector's width of the product, for some rows that are summed side by side in registers.
template <int rows, bool isWhole, class Number>
HWY_INLINE void multiplyBlock(const MatrixProduct<Number>& p, Index row, Index column)
{
    const hn::CappedTag<Number, 16> d;
    const auto count = static_cast<std::size_t>(p.columns - column);
    hn::Vec<decltype(d)> sums[rows];
    for (int i = 0; i < rows; ++i)
    {
        sums[i] = hn::Zero(d);
    }
    for (Index k = 0; k < p.depth; ++k)
    {
        const Number* from = p.right + k * p.rightStep + column;
        const auto right = isWhole ? hn::LoadU(d, from) : hn::LoadN(d, from, count);
        const Number* left = p.left + row * p.leftRowStep + k * p.leftColumnStep;
        HWY_UNROLL(8)
        for (int i = 0; i < rows; ++i)
        {
            sums[i] = hn::MulAdd(hn::Set(d, left[i * p.leftRowStep]), right, sums[i]);
        }
    }
    HWY_UNROLL(8)
    for (int i = 0; i < rows; ++i)
    {
        hn::StoreN(sums[i], d, p.result + (row + i) * p.resultStep + column, count);
    }
}

template <int rows, class Number>
HWY_INLINE Index multiplyRows(const MatrixProduct<Number>& product, Index row)
{
    const auto lanes = static_cast<Index>(hn::Lanes(hn::CappedTag<Number, 16>()));
    for (; row + rows <= product.rows; row += rows)
    {
        Index column = 0;
        for (; column + lanes <= product.columns; column += lanes)
        {
            multiplyBlock<rows, true>(product, row, column);
        }
        if (column < product.columns)
        {
            multiplyBlock<rows, false>(product, row, column);
        }
    }
    return row;
}

template <class Number>
void multiplyAny(const MatrixProduct<Number> product)
{
    multiplyRows<1>(product, multiplyRows<4>(product, multiplyRows<8>(product, 0)));
}

void multiplyDoubles(const MatrixProduct<double>& product)
{
    multiplyAny(product);
}

void matern(std::span<const double> centre, const double* points, double variance,
            std::span<double> sums)
{
    const hn::ScalableTag<double> d;
    const auto one = hn::Set(d, 1);
    for (std::size_t i = 0; i < sums.size(); i += hn::Lanes(d))
    {
        const std::size_t count = sums.size() - i;
        auto square = hn::Zero(d);
        for (std::size_t axis = 0; axis < centre.size(); ++axis)
        {
            const auto gap = hn::Sub(hn::LoadN(d, points + axis * sums.size() + i, count),
                                     hn::Set(d, centre[axis]));
            square = hn::MulAdd(gap, gap, square);
        }
        // The cap keeps later products clear of denormal numbers, which are slow.
        const auto s = hn::Min(hn::Sqrt(square), hn::Set(d, 60));
        const auto factor = hn::MulAdd(s, hn::MulAdd(s, hn::Set(d, 1.0 / 3), one), one);
        const auto shape = hn::Mul(factor, hn::Exp(d, hn::Neg(s)));
        hn::StoreN(hn::MulAdd(shape, hn::Set(d, variance), hn::LoadN(d, &sums[i], count)), d,
                   &sums[i], count);
    }
}

void forward(const LayerPass& layer, Activation activation, float* results)
{
    const auto [weights, signals, rows, inputs, outputs] = layer;
    multiplyAny<float>(
        {signals, inputs, 1, weights, outputs, results, outputs, rows, inputs, outputs});
    const hn::ScalableTag<float> d;
    for (Index i = 0; i < outputs; i += static_cast<Index>(hn::Lanes(d)))
    {
        const auto bias = hn::LoadN(d, weights + inputs * outputs + i, outputs - i);
        for (Index row = 0; row < rows; ++row)
        {
            float* own = results + row * outputs + i;
            const auto sum = hn::Add(hn::LoadN(d, own, outputs - i), bias);
            hn::StoreN(activation == Activation::none   ? sum
                       : activation == Activation::relu ? hn::ZeroIfNegative(sum)
                                                        : hn::Tanh(d, sum),
                       d, own, outputs - i);
        }
    }
}

void backward(const LayerPass& layer, Activation activation, const float* slopes, float* gradient,
              float* earlier)
{
    const auto [weights, signals, rows, inputs, outputs] = layer;
    const float one = 1;
    multiplyAny<float>(
        {signals, 1, inputs, slopes, outputs, gradient, outputs, inputs, rows, outputs});
    multiplyAny<float>(
        {&one, 0, 0, slopes, outputs, gradient + inputs * outputs, 0, 1, rows, outputs});
    if (earlier == nullptr)
    {
        return;
    }
    thread_local std::vector<float> kept;
    kept.resize(std::max<std::size_t>(kept.size(), inputs * outputs));
    float* turned = kept.data();
    for (Index i = 0; i < inputs; ++i)
    {
        for (Index j = 0; j < outputs; ++j)
        {
            turned[j * inputs + i] = weights[i * outputs + j];
        }
    }
    multiplyAny<float>(
        {slopes, outputs, 1, turned, inputs, earlier, inputs, rows, outputs, inputs});
    const hn::ScalableTag<float> d;
    for (Index i = 0; i < rows * inputs; i += static_cast<Index>(hn::Lanes(d)))
    {
        const std::size_t count = rows * inputs - i;
        const auto signal = hn::LoadN(d, signals + i, count);
        const auto slope = hn::LoadN(d, earlier + i, count);
        hn::StoreN(activation == Activation::relu
                       ? hn::IfThenElseZero(hn::Gt(signal, hn::Zero(d)), slope)
                       : hn::NegMulAdd(hn::Mul(signal, signal), slope, slope),
                   d, earlier + i, count);
    }
}

// All four rules are a running mean of the gradient over the root of a running mean of its square.
void descendAny(const DescentStep& step, std::span<float> weights, const float* gradient,
                float* memory)
{
    struct Rule
    {
        float keptMean, keptSquare, newSquare, floor;
    };
    constexpr float tiny = 1e-14F;
    constexpr std::array<Rule, 4> rules{
        {{0, 0.9F, 0.1F, tiny}, {0.9F, 0, 0, 1}, {0, 1, 1, tiny}, {0.9F, 0.999F, 0.001F, tiny}}};
    const Rule rule = rules[static_cast<int>(step.descent)];
    const double warmUp =
        step.descent == Descent::adam
            ? std::sqrt(1 - std::pow(0.999, step.number)) / (1 - std::pow(0.9, step.number))
            : 1;
    const hn::ScalableTag<float> d;
    const auto rate = hn::Set(d, step.rate * static_cast<float>(warmUp));
    const auto flushed = [&](auto value) HWY_ATTR
    { return hn::IfThenElseZero(hn::Gt(hn::Abs(value), hn::Set(d, tiny)), value); };
    for (std::size_t i = 0; i < weights.size(); i += hn::Lanes(d))
    {
        const std::size_t count = weights.size() - i;
        float* squares = memory + weights.size() + i;
        const auto weight = hn::LoadN(d, &weights[i], count);
        const auto slope =
            hn::MulAdd(weight, hn::Set(d, step.decay), hn::LoadN(d, gradient + i, count));
        const auto mean = flushed(hn::MulAdd(hn::Sub(hn::LoadN(d, memory + i, count), slope),
                                             hn::Set(d, rule.keptMean), slope));
        const auto square = hn::MulAdd(
            hn::LoadN(d, squares, count), hn::Set(d, rule.keptSquare),
            hn::MulAdd(hn::Mul(slope, slope), hn::Set(d, rule.newSquare), hn::Set(d, rule.floor)));
        hn::StoreN(mean, d, memory + i, count);
        hn::StoreN(square, d, squares, count);
        hn::StoreN(flushed(hn::NegMulAdd(rate, hn::Div(mean, hn::Sqrt(square)), weight)), d,
                   &weights[i], count);
    }
}

} // namespace
} // namespace meltTrack::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace meltTrack
{

HWY_EXPORT(multiplyDoubles);
HWY_EXPORT(matern);
HWY_EXPORT(forward);
HWY_EXPORT(backward);
HWY_EXPORT(descendAny);

void multiply(const MatrixProduct<double>& product)
{
    HWY_DYNAMIC_DISPATCH(multiplyDoubles)(product);
}

void addMatern(std::span<const double> centre, const double* points, double variance,
               std::span<double> sums)
{
    HWY_DYNAMIC_DISPATCH(matern)(centre, points, variance, sums);
}

void forwardLayer(const LayerPass& layer, Activation activation, float* results)
{
    HWY_DYNAMIC_DISPATCH(forward)(layer, activation, results);
}

void backwardLayer(const LayerPass& layer, Activation activation, const float* slopes,
                   float* gradient, float* earlier)
{
    HWY_DYNAMIC_DISPATCH(backward)(layer, activation, slopes, gradient, earlier);
}

void descend(const DescentStep& step, std::span<float> weights, const float* gradient,
             float* memory)
{
    HWY_DYNAMIC_DISPATCH(descendAny)(step, weights, gradient, memory);
}

} // namespace meltTrack
#endif
