#include "host/page/bh_page.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/common/bh_home.h"
#include "host/files/bh_input_file.h"

enum { MOST_TEMPLATE_BYTES = 16 << 20 };

static const char data_mark[] = "@DATA@";

/* Only a '<' can end a script element or open a comment in it, and JSON has it only in strings. */
static int write_escaped(const char *bytes, size_t size, void *stream)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(bytes[i], stream);
    }
    return 0;
}

static bh_status_t fill(FILE *stream, const char *template, const char *template_path,
                        const json_t *data, bh_error_t *err)
{
    const char *mark = strstr(template, data_mark);
    if (!mark)
        return BH_FAIL(err, BH_ERR_INPUT, "%s is damaged; install banyan again", template_path);
    fwrite(template, 1, (size_t)(mark - template), stream);
    if (json_dump_callback(data, write_escaped, stream, JSON_COMPACT | JSON_ENSURE_ASCII) != 0)
        return BH_OUT_OF_MEMORY(err);
    fputs(mark + strlen(data_mark), stream);
    return BH_OK;
}

bh_status_t bh_page_write(FILE *stream, const json_t *data, bh_error_t *err)
{
    bh_path_t path;
    BH_TRY(bh_home_path(&path, "page.html", err));
    if (access(path.text, F_OK) != 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s is missing; install Chart.js (on Debian, libjs-chart.js) and build "
                       "banyan again",
                       path.text);
    bh_content_t template;
    BH_TRY(bh_input_file_read(&template, path.text, MOST_TEMPLATE_BYTES, err));
    const bh_status_t status = fill(stream, template.data, path.text, data, err);
    free(template.data);
    return status;
}
