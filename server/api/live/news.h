// Keeps the caches and the listeners true to the store's news.
#pragma once

#include "server/store/news/news.h"

// Its context is the API.
news_hearer api_hear_news;
