/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "judge/trailers.h"

static gboolean fits(const OpenedEvent *event, Field field, guint64 value, gint64 latest)
{
    switch (field) {
    case FIELD_ID:
    case FIELD_IDENTIFIER:
        return value == event->id;
    case FIELD_STREAM_ID:
        /* An inherited copy has a later id of its own. */
        return event->config.attr.fields.inherit ? value >= event->id && value <= G_MAXUINT32
                                                 : value == event->id;
    case FIELD_CPU:
        return event->cpu < 0 ? value < GUEST_CPUS_MAX : value == (guint64)event->cpu;
    case FIELD_TIME:
        return latest >= event->opened.from;
    default:
        return TRUE;
    }
}

void check_trailer(const Outlet *outlet, const Sample *fields, gint64 latest,
                   Complaints *complaints)
{
    for (guint i = 0; i < fields->count; i++) {
        Field field = fields->fields[i];
        Findings *findings = fits(outlet->opened, field, fields->values[field], latest)
                                 ? NULL
                                 : complain(complaints, "trailer", outlet);

        if (findings) {
            g_autofree char *event = outlet_describe(outlet), *name = field_name(field);
            g_autofree char *type = show_field(findings, fields, FIELD_TYPE);

            found(findings,
                  "ledger: a record of type %s in the ring of %s has %" G_GUINT64_FORMAT
                  " as its %s, which cannot be that event's",
                  type, event, fields->values[field], name);
        }
    }
}
