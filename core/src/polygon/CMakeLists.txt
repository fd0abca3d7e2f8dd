raystroke_sources()
