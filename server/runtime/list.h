// An intrusive, circular, doubly linked list. A head and a link are the same type.
#pragma once

#include <stdbool.h>

struct list {
    struct list *next;
    struct list *previous;
};

// The body may remove `link`, but no other member.
#define LIST_EACH(link, head)                                                          \
    for (struct list *link = (head)->next, *link##_after = link->next; link != (head); \
         link = link##_after, link##_after = link->next)

static inline void list_init(struct list *head)
{
    head->next = head;
    head->previous = head;
}

static inline bool list_is_empty(const struct list *head)
{
    return head->next == head;
}

static inline void list_append(struct list *head, struct list *link)
{
    link->next = head;
    link->previous = head->previous;
    head->previous->next = link;
    head->previous = link;
}

static inline void list_prepend(struct list *head, struct list *link)
{
    *link = (struct list){.next = head->next, .previous = head};
    head->next->previous = link;
    head->next = link;
}

// Harmless on a link that is initialised but in no list.
static inline void list_remove(struct list *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    list_init(link);
}

// Removes and returns the first link of a list that is not empty.
static inline struct list *list_shift(struct list *head)
{
    struct list *link = head->next;
    head->next = link->next;
    link->next->previous = head;
    list_init(link);
    return link;
}

// To the end of `head`, in their order.
static inline void list_move_all(struct list *head, struct list *source)
{
    while (!list_is_empty(source))
        list_append(head, list_shift(source));
}
