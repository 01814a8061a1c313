/* Sorts a window's pixels by one of three algorithms, picked by its first pixel, so that no two PEs
 * take the same path through the code. */
#include "workload.h"

static void swap(int32_t *a, int32_t *b)
{
    const int32_t kept = *a;
    *a = *b;
    *b = kept;
}

static void quicksort(int32_t *values, int count)
{
    if (count < 2)
        return;
    const int32_t pivot = values[count / 2];
    int low = 0, high = count - 1;
    while (low <= high) {
        while (values[low] < pivot)
            low++;
        while (values[high] > pivot)
            high--;
        if (low <= high)
            swap(&values[low++], &values[high--]);
    }
    quicksort(values, high + 1);
    quicksort(values + low, count - low);
}

static void sift_down(int32_t *heap, int parent, int count)
{
    for (int child; (child = 2 * parent + 1) < count; parent = child) {
        if (child + 1 < count && heap[child] < heap[child + 1])
            child++;
        if (heap[parent] >= heap[child])
            return;
        swap(&heap[parent], &heap[child]);
    }
}

static void heapsort(int32_t *values, int count)
{
    for (int parent = count / 2 - 1; parent >= 0; parent--)
        sift_down(values, parent, count);
    while (--count) {
        swap(&values[0], &values[count]);
        sift_down(values, 0, count);
    }
}

static void shellsort(int32_t *values, int count)
{
    for (int gap = 364; gap; gap /= 3)
        for (int i = gap; i < count; i++)
            for (int j = i; j >= gap && values[j - gap] > values[j]; j -= gap)
                swap(&values[j - gap], &values[j]);
}

void work(const void *input, void *output)
{
    static void (*const sorts[])(int32_t *, int) = {quicksort, heapsort, shellsort};
    const uint8_t *pixels = input;
    int32_t *values = output;
    for (int i = 0; i < PIXELS; i++)
        values[i] = pixels[i];
    sorts[pixels[0] % 3](values, PIXELS);
}
