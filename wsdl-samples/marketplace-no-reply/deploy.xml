<?xml version="1.0" encoding="UTF-8"?>
<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:tns="urn:samples:marketplace">
  <process name="tns:seller">
    <provide partnerLink="owner"><service name="tns:SellerService" port="Soap"/></provide>
    <invoke partnerLink="marketplace"><service name="tns:SellingService" port="Soap"/></invoke>
  </process>
  <process name="tns:buyer">
    <provide partnerLink="owner"><service name="tns:BuyerService" port="Soap"/></provide>
    <invoke partnerLink="marketplace"><service name="tns:BuyingService" port="Soap"/></invoke>
  </process>
  <process name="tns:marketplace">
    <provide partnerLink="seller"><service name="tns:SellingService" port="Soap"/></provide>
    <provide partnerLink="buyer"><service name="tns:BuyingService" port="Soap"/></provide>
  </process>
</deploy>
