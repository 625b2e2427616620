display_information:
  name: Council
  description: Several models answer blind and critique one another. Your team decides.
features:
  bot_user:
    display_name: council
    always_online: false
  app_home:
    home_tab_enabled: true
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  slash_commands:
    - command: /council
      description: Put a question to several models
      usage_hint: "[question | help | open | decisions | search words]"
      should_escape: true
  shortcuts:
    - name: Convene a council
      type: message
      callback_id: convene
      description: Put this message or its thread to several models
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:read
      - files:write
      - groups:history
      - groups:read
      - im:history
      - users:read
settings:
  socket_mode_enabled: true
  interactivity:
    is_enabled: true
  event_subscriptions:
    bot_events:
      - app_home_opened
      - app_mention
      - member_joined_channel
      - message.channels
      - message.groups
      - message.im
