#include "host/files/bh_input_file.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_PIPE_BYTES = 64 * 1024 };

static bh_status_t too_large(size_t max_bytes, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "it is larger than the limit of %zu bytes", max_bytes);
}

/* The caller frees content->data, even after a failure. */
static bh_status_t read_to_end(bh_content_t *content, int file, size_t max_bytes, bh_error_t *err)
{
    struct stat info;
    const size_t expected = fstat(file, &info) == 0 && S_ISREG(info.st_mode) ? info.st_size : 0;
    if (expected > max_bytes)
        return too_large(max_bytes, err);

    for (size_t capacity = 0;;) {
        if (content->size == capacity) {
            capacity = capacity ? 2 * capacity : expected ? expected + 1 : FIRST_PIPE_BYTES;
            capacity = capacity > max_bytes ? max_bytes + 1 : capacity;
            char *grown = realloc(content->data, capacity);
            if (!grown)
                return BH_OUT_OF_MEMORY(err);
            content->data = grown;
        }
        const ssize_t got = read(file, content->data + content->size, capacity - content->size);
        if (got == 0) {
            content->data[content->size] = '\0';
            return BH_OK;
        }
        if (got < 0 && errno != EINTR)
            return BH_FAIL(err, BH_ERR_INPUT, "%s", strerror(errno));
        content->size += got < 0 ? 0 : got;
        if (content->size > max_bytes)
            return too_large(max_bytes, err);
    }
}

static bh_status_t read_file(bh_content_t *out, const char *path, size_t max_bytes, bool as_text,
                             bh_error_t *err)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot read %s: %s", path, strerror(errno));
    bh_content_t content = {0};
    bh_status_t status = read_to_end(&content, file, max_bytes, err);
    close(file);
    if (status == BH_OK && as_text)
        status = bh_content_to_text(&content, err);
    if (status != BH_OK) {
        free(content.data);
        bh_error_prefix(err, "cannot read %s: ", path);
        return status;
    }
    *out = content;
    return BH_OK;
}

bh_status_t bh_input_file_read(bh_content_t *out, const char *path, size_t max_bytes,
                               bh_error_t *err)
{
    return read_file(out, path, max_bytes, false, err);
}

bh_status_t bh_text_file_read(bh_content_t *out, const char *path, size_t max_bytes,
                              bh_error_t *err)
{
    return read_file(out, path, max_bytes, true, err);
}

static bool starts_with(const bh_content_t *content, const char *mark)
{
    return strncmp(content->data, mark, strlen(mark)) == 0;
}

static bh_status_t utf16_to_utf8(bh_content_t *content, bh_error_t *err)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (converter == (iconv_t)-1)
        return BH_FAIL(err, BH_ERR_INPUT, "this system cannot decode UTF-16; save it as UTF-8");
    /* Two bytes become at most three. */
    size_t unread = content->size, room = content->size / 2 * 3;
    char *const text = calloc(room + 1, 1);
    char *from = content->data, *to = text;
    const bool converted = text && iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!text)
        return BH_OUT_OF_MEMORY(err);
    if (!converted) {
        free(text);
        return BH_FAIL(err, BH_ERR_INPUT, "its UTF-16 is broken at byte %zu; save it as UTF-8",
                       content->size - unread);
    }
    free(content->data);
    *content = (bh_content_t){text, to - text};
    return BH_OK;
}

bh_status_t bh_content_to_text(bh_content_t *content, bh_error_t *err)
{
    static const char UTF8_MARK[] = "\xEF\xBB\xBF";
    if (starts_with(content, "\xFF\xFE") || starts_with(content, "\xFE\xFF"))
        BH_TRY(utf16_to_utf8(content, err));
    if (strlen(content->data) < content->size)
        return BH_FAIL(err, BH_ERR_INPUT, "it is not text (byte %zu is zero); save it as UTF-8",
                       strlen(content->data));

    const char *from = content->data;
    while (strncmp(from, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        from += strlen(UTF8_MARK);
    char *to = content->data;
    for (; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
    content->size = to - content->data;
    return BH_OK;
}
