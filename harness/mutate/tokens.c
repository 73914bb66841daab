/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "mutate/tokens.h"

#include "common/words.h"

#define PATTERN                                                                             \
    "(/\\*.*?\\*/|//[^\\n]*|^[ \\t]*#(?:\\\\\\n|/\\*.*?\\*/|[^\\n])*)|"                     \
    "\"(?:\\\\.|[^\"\\\\])*\"|'(?:\\\\.|[^'\\\\])*'|\\w+|->|\\+\\+|--|&&|\\|\\||\\.\\.\\.|" \
    "(?:<<|>>|[-+*/%&|^<>=!])=?|\\S"

static Token *token_at(GArray *tokens, guint index)
{
    return &g_array_index(tokens, Token, index);
}

static void pair_brackets(GArray *tokens)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < tokens->len; i++) {
        Token *token = token_at(tokens, i);

        token->partner = i;
        if (*token->text == '(' || *token->text == '[') {
            g_array_append_val(open, i);
        } else if ((*token->text == ')' || *token->text == ']') && open->len) {
            token->partner = g_array_index(open, guint, open->len - 1);
            token_at(tokens, token->partner)->partner = i;
            g_array_set_size(open, open->len - 1);
        }
    }
}

/* The name before the parameters that end at @end, passing over annotations for sparse. */
static const char *function_name(GArray *tokens, guint end)
{
    while (*token_at(tokens, end)->text == ')' && token_at(tokens, end)->partner > 1) {
        guint name = token_at(tokens, end)->partner - 1;

        if (word_find(WORDS("__acquires", "__releases", "__must_hold"),
                      token_at(tokens, name)->text) < 0) {
            return token_at(tokens, name)->text;
        }
        end = name - 1;
    }
    return NULL;
}

/* A body's braces are in the first column, so an #ifdef cannot unbalance them. */
static void find_functions(GArray *tokens, const char *source)
{
    const char *function = NULL;

    for (guint i = 1; i < tokens->len; i++) {
        Token *token = token_at(tokens, i);
        gboolean starts_line = source[token->offset - 1] == '\n';

        function = starts_line && *token->text == '}' ? NULL : function;
        token->function = function;
        function = starts_line && *token->text == '{' ? function_name(tokens, i - 1) : function;
    }
}

GArray *tokens_of(const char *source)
{
    g_autoptr(GRegex) regex =
        g_regex_new(PATTERN, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    g_autoptr(GMatchInfo) match = NULL;
    Token token = {.line = 1};

    for (g_regex_match(regex, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *text = g_match_info_fetch(match, 0);
        int start;

        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; token.offset < (gsize)start; token.offset++) {
            token.line += source[token.offset] == '\n';
        }
        if (g_match_info_get_match_count(match) == 1) {
            token.text = g_intern_string(text);
            g_array_append_val(tokens, token);
        }
    }
    g_array_append_vals(tokens, &(Token){.text = "", .offset = strlen(source)}, 1);
    pair_brackets(tokens);
    find_functions(tokens, source);
    return tokens;
}
