// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "sizeModels/FitSettings.hpp"

#include <cstddef>
#include <span>

// The inner loops of the learners, in the widest vectors that the processor has.
namespace meltTrack
{

// result = left * right. Steps are the distances between rows, or between the left one's columns.
template <class Number>
struct MatrixProduct
{
    const Number* left;
    std::ptrdiff_t leftRowStep;
    std::ptrdiff_t leftColumnStep;
    const Number* right;
    std::ptrdiff_t rightStep;
    Number* result;
    std::ptrdiff_t resultStep;
    std::ptrdiff_t rows;
    std::ptrdiff_t depth;
    std::ptrdiff_t columns;
};

void multiply(const MatrixProduct<double>& product);

// Adds variance (1 + s + s²/3) exp(-s), the Matérn 5/2 function, where s is the distance from a
// centre to each point. `points` holds all first coordinates, then all second ones, and so on.
void addMatern(std::span<const double> centre, const double* points, double variance,
               std::span<double> sums);

// A layer's weights are rows of `outputs` numbers: one row for each input, then the biases.
struct LayerPass
{
    const float* weights;
    const float* signals; // rows by inputs
    std::ptrdiff_t rows;
    std::ptrdiff_t inputs;
    std::ptrdiff_t outputs;
};

enum class Activation
{
    relu,
    tansig,
    none
};

void forwardLayer(const LayerPass& layer, Activation activation, float* results);

// From the loss's slopes at a layer's sums to those at its weights and, unless `earlier` is null,
// at the sums of the layer before, which had this activation.
void backwardLayer(const LayerPass& layer, Activation activation, const float* slopes,
                   float* gradient, float* earlier);

struct DescentStep
{
    Descent descent;
    int number; // from 1
    float rate;
    float decay; // times a weight, this is added to its gradient
};

// `memory` is twice as long as the weights, and starts at zero.
void descend(const DescentStep& step, std::span<float> weights, const float* gradient,
             float* memory);

} // namespace meltTrack
