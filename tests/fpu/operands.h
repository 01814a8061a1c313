// Operands that find mistakes in floating point: the edges of the format, and seeded random values
// drawn so that ties, cancellation, overflow and underflow are common.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

namespace bh_test
{

// f[rs1], f[rs2], f[rs3] and x[rs1].
struct Operands {
    uint32_t a, b, c, x;
};

// Both signs of each.
inline std::vector<uint32_t> WithNegatives(std::vector<uint32_t> values)
{
    for (size_t i = values.size(); i-- > 0;)
        values.push_back(values[i] ^ 0x80000000);
    return values;
}

// One value of each class, and the ends of the range.
inline std::vector<uint32_t> ClassEdges()
{
    return WithNegatives(
        {0, 1, 0x007FFFFF, 0x00800000, 0x3F800000, 0x7F7FFFFF, 0x7F800000, 0x7F800001, 0x7FC00001});
}

inline std::vector<uint32_t> AllEdges()
{
    return WithNegatives({
        0x00000000, 0x00000001, 0x00000003, 0x00400000, 0x007FFFFF, // Zero and subnormals.
        0x00800000, 0x00800001, 0x00FFFFFF,                         // The least normals.
        0x01000001, 0x01000003, 0x7FFFFFC0,                         // Integers that tie.
        0x33000000, 0x33800000, 0x33800001,                         // Half a step of 1.
        0x3EFFFFFF, 0x3F000000, 0x3F000001, 0x3FC00000, 0x40200000, // 0.5, 1.5 and 2.5.
        0x3F7FFFFE, 0x3F7FFFFF, 0x3F800000, 0x3F800001, 0x40000000, // Around 1.
        0x4AFFFFFF, 0x4B000000,                                     // The last fraction.
        0x4EFFFFFF, 0x4F000000, 0x4F000001, 0x4F7FFFFF, 0x4F800000, // The ends of the integers.
        0x72FFFFFF, 0x73000000, 0x7F000000, 0x7F7FFFFF,             // The brink of overflow.
        0x7F800000, 0x7F800001, 0x7FBFFFFF, 0x7FC00000, 0x7FFFFFFF, // Infinity and NaNs.
    });
}

class RandomOperands
{
public:
    explicit RandomOperands(uint32_t seed) : random_(seed) {}

    Operands Next()
    {
        Operands operands = Floats();
        operands.x = (Value() << Below(9) >> Below(32)) ^ (Below(2) ? ~0U : 0);
        return operands;
    }

private:
    Operands Floats()
    {
        const uint32_t a = Value(), b = Value(), c = Value();
        const double brink = AsDouble(kBrinks[Below(std::size(kBrinks))]);
        switch (Below(10)) {
        case 0: return {Word(), Word(), Word()};
        case 1: return {a, Near(AsDouble(a)), c};                      // Sums cancel.
        case 2: return {a, b, Near(AsDouble(a) * AsDouble(b))};        // Fused sums cancel.
        case 3: return {a, Overlapping(AsDouble(a)), c};               // Sums tie.
        case 4: return {a, b, Overlapping(AsDouble(a) * AsDouble(b))}; // Fused sums tie.
        case 5: return {a, Near(brink / AsDouble(a)), Below(2) ? c : Below(4)};
        case 6: return {a, Near(AsDouble(a) / brink), c};
        case 7: return {Near(AsDouble(b & ~0xFFFU) * AsDouble(b & ~0xFFFU)), b, c}; // Exact roots.
        case 8: return {WithField(124 + Below(37)), b, c}; // In and around the integers' range.
        default: return {a, b, c};
        }
    }

    // Results at which products and quotients begin to vanish, to underflow and to overflow.
    static constexpr uint32_t kBrinks[] = {0x00000001, 0x007FFFFF, 0x00800000, 0x7F7FFFFF};

    static double AsDouble(uint32_t bits)
    {
        float value;
        std::memcpy(&value, &bits, sizeof value);
        return value;
    }

    static uint32_t AsBits(double wide)
    {
        const float value = static_cast<float>(wide);
        uint32_t bits;
        std::memcpy(&bits, &value, sizeof bits);
        return bits;
    }

    uint32_t Word() { return random_(); }
    uint32_t Below(uint32_t bound) { return Word() % bound; }
    uint32_t Sign() { return Word() & 0x80000000; }

    // Long runs of ones or zeros make carries travel and results tie.
    uint32_t Fraction()
    {
        const uint32_t run = (1U << Below(24)) - (1U << Below(24));
        const uint32_t choices[] = {Word(), run, ~run, Word() << Below(24), Word() >> Below(32)};
        return choices[Below(std::size(choices))] & 0x7FFFFF;
    }

    uint32_t WithField(uint32_t field) { return Sign() | (field & 0xFF) << 23 | Fraction(); }

    uint32_t Value()
    {
        const uint32_t fields[] = {Word(), 100 + Below(55), Below(3), Below(30), 250 + Below(6)};
        return WithField(fields[Below(std::size(fields))]);
    }

    // Within two steps of `value`, with either sign.
    uint32_t Near(double value) { return (AsBits(value) + Below(5) - 2) ^ Sign(); }

    // A value whose bits overlap those of `value`, or just miss them.
    uint32_t Overlapping(double value) { return WithField((AsBits(value) >> 23) + Below(80) - 52); }

    std::mt19937 random_;
};

} // namespace bh_test
