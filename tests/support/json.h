// Reads the JSON that a command prints. What is missing reads as NaN, "" or an empty list.
#pragma once
#include <jansson.h>

#include <cmath>
#include <memory>
#include <string>
#include <vector>

namespace bh_test
{

class Json
{
public:
    explicit Json(const std::string &text) : value_(json_loads(text.c_str(), 0, nullptr), Drop) {}

    Json operator[](const char *key) const { return Json(json_object_get(value_.get(), key)); }

    double Number() const
    {
        return json_is_number(value_.get()) ? json_number_value(value_.get()) : NAN;
    }

    bool IsTrue() const { return json_is_true(value_.get()); }

    std::string Text() const
    {
        return json_is_string(value_.get()) ? json_string_value(value_.get()) : "";
    }

    std::vector<Json> Items() const
    {
        std::vector<Json> items;
        for (size_t i = 0; i < json_array_size(value_.get()); i++)
            items.push_back(Json(json_array_get(value_.get(), i)));
        return items;
    }

private:
    explicit Json(json_t *borrowed) : value_(json_incref(borrowed), Drop) {}
    static void Drop(json_t *value) { json_decref(value); }

    std::shared_ptr<json_t> value_;
};

} // namespace bh_test
