#include "host/sched/bh_queue.h"

#include <stdlib.h>
#include <string.h>

/* The line that has `key`, or the place where it would stand. */
static bh_queue_line_t *line_of(bh_queue_t *queue, uint32_t key)
{
    size_t i = 0;
    while (i < queue->line_count && queue->lines[i].key < key)
        i++;
    return &queue->lines[i];
}

void bh_queue_add(bh_queue_t *queue, bh_queued_job_t *job)
{
    bh_queue_line_t *line = line_of(queue, job->key), *end = queue->lines + queue->line_count;
    if (line == end || line->key != job->key) {
        memmove(line + 1, line, (size_t)(end - line) * sizeof *line);
        *line = (bh_queue_line_t){.key = job->key};
        queue->line_count++;
    }
    job->next = NULL;
    job->previous = line->last;
    while (job->previous && job->previous->arrival > job->arrival) {
        job->next = job->previous;
        job->previous = job->previous->previous;
    }
    *(job->previous ? &job->previous->next : &line->first) = job;
    *(job->next ? &job->next->previous : &line->last) = job;
    job->turn = queue->departures + queue->job_count++;
}

void bh_queue_remove(bh_queue_t *queue, bh_queued_job_t *job)
{
    bh_queue_line_t *line = line_of(queue, job->key);
    *(job->previous ? &job->previous->next : &line->first) = job->next;
    *(job->next ? &job->next->previous : &line->last) = job->previous;
    if (!line->first) {
        const bh_queue_line_t *end = queue->lines + --queue->line_count;
        memmove(line, line + 1, (size_t)(end - line) * sizeof *line);
    }
    queue->job_count--;
    queue->departures++;
    bh_ways_release(&job->ways);
    free(job);
}

bh_queued_job_t *bh_queue_find(const bh_queue_t *queue, uint64_t id)
{
    for (size_t i = 0; i < queue->line_count; i++)
        for (bh_queued_job_t *job = queue->lines[i].first; job; job = job->next)
            if (job->id == id)
                return job;
    return NULL;
}

void bh_queue_clear(bh_queue_t *queue)
{
    for (size_t i = 0; i < queue->line_count; i++)
        for (bh_queued_job_t *job = queue->lines[i].first, *next; job; job = next) {
            next = job->next;
            bh_ways_release(&job->ways);
            free(job);
        }
    queue->line_count = queue->job_count = 0;
}
