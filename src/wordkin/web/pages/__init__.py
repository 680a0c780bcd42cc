"""The pages. They are drawn here and not in the browser, so they also work without scripts."""
