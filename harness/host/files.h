/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where the testbed's own files are, and the few file operations that GLib lacks. */
#pragma once

#include "common/error.h"

/* Below the checkout, or the installation, that holds this program's build folder. */
char *project_path(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Whether the project is a checkout, and not an installed copy. */
gboolean is_checkout(void);
char *cache_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Fails if the disk that holds @folder is full. */
gboolean check_room(const char *folder, GError **error);
/* Always fails, after a write to @path in @folder that has left its cause in errno. */
gboolean cannot_write(const char *folder, const char *path, GError **error);
gboolean make_folder(const char *path, GError **error);
void remove_tree(const char *path);
gboolean copy_file(const char *from, const char *to, GError **error);
/* A file, or a folder into what may already be there. */
gboolean copy_tree(const char *from, const char *to, GError **error);
gboolean write_text(const char *folder, const char *name, const char *text, GError **error);
gboolean write_data(const char *folder, const char *name, GBytes *content, GError **error);
/* Makes its folder too, and appears whole. */
gboolean publish_file(const char *path, GBytes *content, GError **error);

/* With every symbolic link followed. Its last part need not exist; NULL if its folder does not. */
char *path_resolve(const char *path);
/* Whether the one is inside the other, once both are resolved. */
gboolean path_is_below(const char *path, const char *folder);

/* The names in a folder, sorted; none if it cannot be read. */
GPtrArray *list_folder(const char *path);

/* FOLDER/NAME, or with no name FOLDER itself, mapped. A file that is absent is empty. */
GBytes *map_file(const char *folder, const char *name);
/* The same as valid UTF-8. */
char *read_text(const char *folder, const char *name);
char *bytes_text(GBytes *bytes);

/* Valid UTF-8 with no control character but tabs and line ends, so that it is safe to show. */
char *printable(const char *text);
/* For a shell. */
char *quote_if_needed(const char *word);

/* Adds which file this is, and which version of it, to a cache key. */
void checksum_file_identity(GChecksum *checksum, const char *path);
void checksum_text(GChecksum *checksum, const char *text);
