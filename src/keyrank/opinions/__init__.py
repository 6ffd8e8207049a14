"""The style "opinions": what a writer praises or complains of."""
