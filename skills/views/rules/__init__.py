"""The pages under Settings that change a campaign’s rules."""
