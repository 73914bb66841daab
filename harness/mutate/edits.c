/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "mutate/edits.h"

#include "common/words.h"
#include "mutate/tokens.h"

#define CONTEXT_LINES 2

typedef struct {
    const Token *tokens;
    guint count;
    GArray *edits;
} Search;

static const struct {
    const char *from, *to;
} binary_operators[] = {
    {"==", "!="}, {"!=", "=="}, {"<", "<="},  {"<=", "<"},  {">", ">="},    {">=", ">"},
    {"&&", "||"}, {"||", "&&"}, {"+", "-"},   {"-", "+"},   {"&", "|"},     {"|", "&"},
    {"<<", ">>"}, {">>", "<<"}, {"/", "*"},   {"|=", "&="}, {"|=", "="},    {"&=", "|="},
    {"+=", "-="}, {"-=", "+="}, {"++", "--"}, {"--", "++"}, {"<<=", ">>="}, {">>=", "<<="},
};

static gboolean is(const Search *search, guint index, const char *text)
{
    return index < search->count && g_str_equal(search->tokens[index].text, text);
}

static gboolean is_one_of(const Search *search, guint index, const char *const *texts)
{
    return index < search->count && word_find(texts, search->tokens[index].text) >= 0;
}

static gboolean is_name(const Search *search, guint index)
{
    return g_ascii_isalpha(*search->tokens[index].text) || *search->tokens[index].text == '_';
}

static void add(Search *search, EditKind kind, guint first, guint last, const char *text)
{
    const Token *start = &search->tokens[first], *end = &search->tokens[last];
    Edit edit = {kind,
                 start->function,
                 start->line,
                 start->offset,
                 end->offset + strlen(end->text),
                 g_intern_string(text)};

    g_array_append_val(search->edits, edit);
}

static gboolean is_message(const Search *search, guint index)
{
    return is(search, index + 1, "(") &&
           glob_find(WORDS("pr_*", "dev_err", "dev_warn*", "dev_info", "dev_dbg", "printk*",
                           "ui__*", "WARN*", "BUG*", "BUILD_BUG*", "lockdep_*", "*assert"),
                     search->tokens[index].text) >= 0;
}

static gboolean starts_statement(const Search *search, guint index)
{
    return is_one_of(search, index - 1, WORDS(";", "{", "}", "else", ":")) ||
           (is(search, index - 1, ")") &&
            is_one_of(search, search->tokens[index - 1].partner - 1, WORDS("if", "for", "while")));
}

static gboolean is_declaration(const Search *search, guint index)
{
    return is_name(search, index) && !is_one_of(search, index, WORDS("goto", "return")) &&
           (is_name(search, index + 1) || is(search, index + 1, "*"));
}

static void remove_statement(Search *search, guint first)
{
    guint last = first;

    if (!starts_statement(search, first) || is_declaration(search, first) ||
        is_one_of(search, first,
                  WORDS(";", "if", "else", "for", "while", "do", "switch", "case", "fallthrough",
                        "guard", "."))) {
        return;
    }
    while (!is_one_of(search, last, WORDS(";", "{", "}", ":", ")", ""))) {
        last = MAX(last, search->tokens[last].partner) + 1;
    }
    /* A function's last return cannot go, and nor can the end of "a ? b : c". */
    for (guint i = first - 1; is(search, first - 1, ":") && !is_one_of(search, i, WORDS(";", "{"));
         i--) {
        last = is(search, i, "?") ? first - 1 : last;
    }
    if (is(search, last, ";") &&
        (!is(search, first, "return") || search->tokens[last + 1].function)) {
        add(search, EDIT_STATEMENT, first, last, ";");
    }
}

static void force_condition(Search *search, guint index)
{
    if (is(search, index, "if") && is(search, index + 1, "(") && !is_message(search, index + 2)) {
        add(search, EDIT_CONDITION, index + 1, search->tokens[index + 1].partner, "(0)");
        add(search, EDIT_CONDITION, index + 1, search->tokens[index + 1].partner, "(1)");
    }
}

static void change_operator(Search *search, guint index)
{
    gboolean follows_value =
        (g_ascii_isalnum(*search->tokens[index - 1].text) || is_name(search, index - 1) ||
         is_one_of(search, index - 1, WORDS(")", "]"))) &&
        !is(search, index - 1, "return");

    for (gsize i = 0; follows_value && i < G_N_ELEMENTS(binary_operators); i++) {
        if (is(search, index, binary_operators[i].from)) {
            add(search, EDIT_OPERATOR, index, index, binary_operators[i].to);
        }
    }
    if (is_one_of(search, index, WORDS("!", "~"))) {
        add(search, EDIT_OPERATOR, index, index, "");
    }
}

/* The nearest other name in a function that @fits, as a slip of the pen would choose. */
static void use_neighbour(Search *search, EditKind kind, guint index,
                          gboolean (*fits)(const Search *search, guint index, guint other))
{
    for (guint distance = 1; distance < search->count; distance++) {
        for (guint other = index - distance, side = 0; side < 2; other = index + distance, side++) {
            if (other < search->count && search->tokens[other].function &&
                search->tokens[other].text != search->tokens[index].text &&
                fits(search, index, other)) {
                add(search, kind, index, index, search->tokens[other].text);
                return;
            }
        }
    }
}

static gboolean is_macro_constant(const Search *search, guint index)
{
    const char *text = search->tokens[index].text;

    return g_ascii_isupper(*text) && !text[strspn(text, G_CSET_A_2_Z G_CSET_DIGITS "_")] &&
           !is(search, index + 1, "(") && !is(search, index - 1, "case");
}

static gboolean is_sibling_constant(const Search *search, guint index, guint other)
{
    const char *name = search->tokens[index].text, *last = strrchr(name, '_');

    return last && is_macro_constant(search, other) &&
           strncmp(name, search->tokens[other].text, last - name + 1) == 0;
}

static void change_constant(Search *search, guint index)
{
    const char *text = search->tokens[index].text;

    if (g_ascii_isdigit(*text) && !is(search, index - 1, "case")) {
        char *suffix;
        guint64 value = g_ascii_strtoull(text, &suffix, 0);
        g_autofree char *other =
            g_strdup_printf(g_str_has_prefix(text, "0x") ? "0x%" G_GINT64_MODIFIER "x%s"
                                                         : "%" G_GUINT64_FORMAT "%s",
                            value + 1, suffix);

        add(search, EDIT_CONSTANT, index, index, other);
    } else if (is_one_of(search, index, WORDS("true", "false"))) {
        add(search, EDIT_CONSTANT, index, index, *text == 't' ? "false" : "true");
    } else if (is_macro_constant(search, index)) {
        use_neighbour(search, EDIT_CONSTANT, index, is_sibling_constant);
    }
}

/* A member that is neither called nor has members taken, so that another may fit its place. */
static gboolean is_plain_field(const Search *search, guint index)
{
    return is_one_of(search, index - 1, WORDS("->", ".")) && is_name(search, index - 2) &&
           !is_one_of(search, index + 1, WORDS("->", ".", "(", "["));
}

static gboolean is_sibling_field(const Search *search, guint index, guint other)
{
    return is_plain_field(search, other) &&
           search->tokens[other - 2].text == search->tokens[index - 2].text;
}

GArray *edits_of(const char *source)
{
    g_autoptr(GArray) tokens = tokens_of(source);
    Search search = {(const Token *)tokens->data, tokens->len,
                     g_array_new(FALSE, FALSE, sizeof(Edit))};

    for (guint i = 0; i < search.count; i++) {
        if (!search.tokens[i].function) {
            continue;
        }
        if (is_message(&search, i)) {
            i = search.tokens[i + 1].partner;
            continue;
        }
        remove_statement(&search, i);
        force_condition(&search, i);
        change_operator(&search, i);
        change_constant(&search, i);
        if (is_plain_field(&search, i)) {
            use_neighbour(&search, EDIT_FIELD, i, is_sibling_field);
        }
    }
    return search.edits;
}

/* The whole lines that @edit touches. */
static void changed_lines(const Edit *edit, const char *source, char **before, char **after)
{
    const char *newline = memrchr(source, '\n', edit->start);
    const char *start = newline ? newline + 1 : source, *end = strchrnul(source + edit->end, '\n');
    GString *text = g_string_new_len(start, source + edit->start - start);

    g_string_append(text, edit->text);
    for (gsize i = edit->start; i < edit->end; i++) {
        g_string_append_len(text, "\n", source[i] == '\n');
    }
    g_string_append_len(text, source + edit->end, end - source - (gssize)edit->end);
    *before = g_strndup(start, end - start);
    *after = g_string_free(text, FALSE);
}

static void add_lines(GString *diff, char mark, char **lines, guint count)
{
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(diff, "%c%s\n", mark, lines[i]);
    }
}

char *edit_diff(const Edit *edit, const char *source, const char *path)
{
    g_autofree char *before = NULL, *after = NULL;
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1), changed = NULL;
    guint first = edit->line - 1, count, above = MIN(first, CONTEXT_LINES), below;
    GString *diff = g_string_new(NULL);

    changed_lines(edit, source, &before, &after);
    changed = g_strsplit(after, "\n", -1);
    count = g_strv_length(changed);
    below = MIN(g_strv_length(lines) - 1 - first - count, CONTEXT_LINES);
    g_string_printf(diff, "--- a/%s\n+++ b/%s\n@@ -%u,%u +%u,%u @@\n", path, path,
                    edit->line - above, above + count + below, edit->line - above,
                    above + count + below);
    add_lines(diff, ' ', lines + first - above, above);
    add_lines(diff, '-', lines + first, count);
    add_lines(diff, '+', changed, count);
    add_lines(diff, ' ', lines + first + count, below);
    return g_string_free(diff, FALSE);
}

char *edit_summary(const Edit *edit, const char *source)
{
    g_autofree char *before = NULL, *after = NULL, *both = NULL;
    g_auto(GStrv) words = NULL;

    changed_lines(edit, source, &before, &after);
    both = g_strjoin(" => ", before, after, NULL);
    words = g_regex_split_simple("\\s+", g_strstrip(both), G_REGEX_RAW, 0);
    return g_strjoinv(" ", words);
}
